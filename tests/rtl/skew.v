// A triangle of registers that delays lane i of a bus by i edges. This is what turns a row of a
// matrix into the diagonal wavefront that crosses the array.
module skew #(
    parameter LANES = 4,
    parameter WIDTH = 8
) (
    input  wire                   clock,
    input  wire                   reset,
    input  wire [WIDTH*LANES-1:0] straight,
    output wire [WIDTH*LANES-1:0] skewed
);
    assign skewed[0 +: WIDTH] = straight[0 +: WIDTH];

    genvar i;
    generate
        for (i = 1; i < LANES; i = i + 1) begin : lane
            reg  [WIDTH*i-1:0]     stages;
            wire [WIDTH*(i+1)-1:0] chain = {stages, straight[WIDTH*i +: WIDTH]};

            always @(posedge clock) stages <= reset ? 0 : chain[0 +: WIDTH*i];
            assign skewed[WIDTH*i +: WIDTH] = chain[WIDTH*i +: WIDTH];
        end
    endgenerate
endmodule
