// A 3 x 4 weight-stationary array written in other people's styles, for `systole check` to match.
// Its idle PEs hold junk, and its registers settle a moment after the edge.
//
//   STYLE 0   PEs p0 to p11, numbered column by column from the bottom
//   STYLE 1   a corner, a top row, a left column and the rest, each under a name of its own
//   STYLE 2   PEs that register their activation first, and multiply it an edge later
module styles_testbench;
    parameter STYLE = 0;
    localparam ROWS = 3, COLS = 4, M = 6;

    reg tock = 0, fast = 0;
    always #10 tock = !tock;
    always #3 fast = !fast;  // a decoy: it toggles more often than the clock

    reg [7:0] matrix_a [0:M*ROWS-1];
    reg [7:0] matrix_b [0:ROWS*COLS-1];
    reg [7:0] feed [0:ROWS-1];
    wire [7:0]  across [0:ROWS-1][0:COLS];
    wire [23:0] down   [0:ROWS][0:COLS-1];

`define PE(name, r, c) styled_pe #(STYLE == 2) name ( \
    tock, across[r][c], matrix_b[(r)*COLS + (c)], down[r][c], across[r][(c)+1], down[(r)+1][c])

    genvar r, c;
    generate
        for (r = 0; r < ROWS; r = r + 1) assign across[r][0] = feed[r];
        for (c = 0; c < COLS; c = c + 1) assign down[0][c] = 0;

        if (STYLE == 1) begin : bordered
            `PE(corner, 0, 0);
            for (c = 1; c < COLS; c = c + 1) begin : top
                `PE(u, 0, c);
            end
            for (r = 1; r < ROWS; r = r + 1) begin : side
                `PE(u, r, 0);
            end
            for (r = 0; r < (ROWS - 1) * (COLS - 1); r = r + 1) begin : inner
                `PE(u, 1 + r / (COLS - 1), 1 + r % (COLS - 1));
            end
        end else begin : plain
            for (r = 0; r < ROWS * COLS; r = r + 1) begin : p
                `PE(u, ROWS - 1 - r % ROWS, r / ROWS);
            end
        end
    endgenerate

    integer t, lane;
    initial begin
        $readmemh("a.hex", matrix_a);
        $readmemh("b.hex", matrix_b);
        for (t = -50; t < M + ROWS + COLS + 2; t = t + 1) begin
            for (lane = 0; lane < ROWS; lane = lane + 1)
                feed[lane] = t >= lane && t < lane + M ? matrix_a[(t - lane)*ROWS + lane] : $random;
            @(negedge tock);
        end
        $finish(0);
    end
endmodule

// The names inside say nothing of what each register is.
module styled_pe #(parameter REGISTERS_FIRST = 0) (
    input  wire               tock,
    input  wire signed [7:0]  one,
    input  wire signed [7:0]  two,
    input  wire signed [23:0] three,
    output reg  signed [7:0]  four,
    output reg  signed [23:0] five
);
    always @(posedge tock) begin
        four <= #1 one;
        five <= #1 three + (REGISTERS_FIRST ? four : one) * two;
    end
endmodule
