// One processing element of an output-stationary array.
//
// The sum stays. On every edge one operand hops in from the left and one from above, and their
// product is added to it.
module os_pe (
    input  wire               clock,
    input  wire               reset,
    input  wire               drain,    // take the sum from above instead of adding
    input  wire               restart,  // add to 0 instead of to the old sum
    input  wire signed [7:0]  a_in,
    input  wire signed [7:0]  b_in,
    input  wire signed [31:0] psum_in,
    output reg  signed [7:0]  a,
    output reg  signed [7:0]  b,
    output reg  signed [31:0] psum
);
    always @(posedge clock) begin
        if (reset) begin
            a    <= 0;
            b    <= 0;
            psum <= 0;
        end else begin
            a <= a_in;
            b <= b_in;
            if (drain)        psum <= psum_in;
            else if (restart) psum <= a_in * b_in;
            else              psum <= psum + a_in * b_in;
        end
    end
endmodule
