// A ROWS x COLS output-stationary array of 8-bit operands and 32-bit sums.
//
// Feed the columns of A to `a_left` and the rows of B to `b_top`, lane i delayed by i edges (see
// skew.v). Then hold `drain` for ROWS edges: the result leaves by `psum_bottom`, its last row
// first, and zeros follow it in. A design that reads the sums in place raises `restart` on the
// next tile's first edge instead. Lane 0 is a bus's lowest bits.
module os_array #(
    parameter ROWS = 4,
    parameter COLS = 4
) (
    input  wire               clock,
    input  wire               reset,
    input  wire               drain,
    input  wire               restart,
    input  wire [8*ROWS-1:0]  a_left,
    input  wire [8*COLS-1:0]  b_top,
    output wire [32*COLS-1:0] psum_bottom
);
    // Element [r][c] is the wire into PE(r,c). The extra row or column is the far edge.
    wire [7:0]  a    [0:ROWS-1][0:COLS];
    wire [7:0]  b    [0:ROWS][0:COLS-1];
    wire [31:0] psum [0:ROWS][0:COLS-1];

    genvar r, c;
    generate
        for (c = 0; c < COLS; c = c + 1) begin : border
            assign b[0][c] = b_top[8*c +: 8];
            assign psum[0][c] = 0;
            assign psum_bottom[32*c +: 32] = psum[ROWS][c];
        end

        for (r = 0; r < ROWS; r = r + 1) begin : row
            assign a[r][0] = a_left[8*r +: 8];
            for (c = 0; c < COLS; c = c + 1) begin : col
                os_pe pe (
                    .clock(clock), .reset(reset), .drain(drain), .restart(restart),
                    .a_in(a[r][c]),       .a(a[r][c+1]),
                    .b_in(b[r][c]),       .b(b[r+1][c]),
                    .psum_in(psum[r][c]), .psum(psum[r+1][c])
                );
            end
        end
    endgenerate
endmodule
