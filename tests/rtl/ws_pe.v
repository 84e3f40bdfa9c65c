// One processing element of a weight-stationary array.
//
// The weight b stays. On every edge an activation hops in from the left, and the sum from above
// hops down with this element's product added.
module ws_pe (
    input  wire               clock,
    input  wire               reset,
    input  wire               load,     // take the weight from above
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
            a    <= a_in;
            psum <= psum_in + a_in * b;
            if (load) b <= b_in;
        end
    end
endmodule
