// One processing element of a double-buffered weight-stationary array.
//
// It multiplies as ws_pe does, while the next tile's weight arrives in `shadow`. Both control bits
// hop to the right with the activations, so each column acts one edge after its neighbour.
module ws_double_pe (
    input  wire               clock,
    input  wire               reset,
    input  wire               shift_in,   // take the shadow from above
    input  wire               swap_in,    // a_in is the first activation of a new tile
    input  wire signed [7:0]  a_in,
    input  wire signed [7:0]  shadow_in,
    input  wire signed [31:0] psum_in,
    output reg                shift,
    output reg                swap,
    output reg  signed [7:0]  a,
    output reg  signed [7:0]  shadow,
    output reg  signed [31:0] psum
);
    reg signed [7:0] b;

    // The multiplier sees the new weight on the edge that copies it, so a swap costs no cycle.
    wire signed [7:0] weight = swap_in ? shadow : b;

    always @(posedge clock) begin
        if (reset) begin
            shift  <= 0;
            swap   <= 0;
            a      <= 0;
            b      <= 0;
            shadow <= 0;
            psum   <= 0;
        end else begin
            shift <= shift_in;
            swap  <= swap_in;
            a     <= a_in;
            b     <= weight;
            psum  <= psum_in + a_in * weight;
            if (shift_in) shadow <= shadow_in;
        end
    end
endmodule
