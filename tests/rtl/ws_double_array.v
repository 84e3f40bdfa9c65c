// A ROWS x COLS weight-stationary array that loads the next tile while it multiplies by this one.
//
// On edge j of a load, offer the tile's row ROWS-1-j on `shadow_top` and raise `shift_left` for
// rows 0 to j only: the rows below have yet to take their weights from the tile before. Raise
// `swap_left` with a tile's first row of A. Skew `a_left`, `swap_left` and `shadow_top` (see
// skew.v), but not `shift_left`. Lane 0 is a bus's lowest bits.
module ws_double_array #(
    parameter ROWS = 4,
    parameter COLS = 4
) (
    input  wire               clock,
    input  wire               reset,
    input  wire [ROWS-1:0]    shift_left,
    input  wire [ROWS-1:0]    swap_left,
    input  wire [8*ROWS-1:0]  a_left,
    input  wire [8*COLS-1:0]  shadow_top,
    output wire [32*COLS-1:0] psum_bottom
);
    // Element [r][c] is the wire into PE(r,c). The extra row or column is the far edge.
    wire        shift  [0:ROWS-1][0:COLS];
    wire        swap   [0:ROWS-1][0:COLS];
    wire [7:0]  a      [0:ROWS-1][0:COLS];
    wire [7:0]  shadow [0:ROWS][0:COLS-1];
    wire [31:0] psum   [0:ROWS][0:COLS-1];

    genvar r, c;
    generate
        for (c = 0; c < COLS; c = c + 1) begin : border
            assign shadow[0][c] = shadow_top[8*c +: 8];
            assign psum[0][c] = 0;
            assign psum_bottom[32*c +: 32] = psum[ROWS][c];
        end

        for (r = 0; r < ROWS; r = r + 1) begin : row
            assign shift[r][0] = shift_left[r];
            assign swap[r][0] = swap_left[r];
            assign a[r][0] = a_left[8*r +: 8];
            for (c = 0; c < COLS; c = c + 1) begin : col
                ws_double_pe pe (
                    .clock(clock), .reset(reset),
                    .shift_in(shift[r][c]),   .shift(shift[r][c+1]),
                    .swap_in(swap[r][c]),     .swap(swap[r][c+1]),
                    .a_in(a[r][c]),           .a(a[r][c+1]),
                    .shadow_in(shadow[r][c]), .shadow(shadow[r+1][c]),
                    .psum_in(psum[r][c]),     .psum(psum[r+1][c])
                );
            end
        end
    endgenerate
endmodule
