// Multiplies A by B on os_array: stream both through a tile of C, take the sums out, repeat.
module os_testbench;
    `include "testbench.vh"

    parameter INSTANT_DRAIN = 0;

    localparam M_TILES = tiles(M, ROWS);
    localparam FOLDS = M_TILES * tiles(N, COLS);

    reg                drain = 0, restart = 0;
    reg  [8*ROWS-1:0]  a_feed = 0;
    reg  [8*COLS-1:0]  b_feed = 0;
    wire [8*ROWS-1:0]  a_left;
    wire [8*COLS-1:0]  b_top;
    wire [32*COLS-1:0] psum_bottom;

    skew #(.LANES(ROWS)) a_skew (.clock(clock), .reset(reset), .straight(a_feed), .skewed(a_left));
    skew #(.LANES(COLS)) b_skew (.clock(clock), .reset(reset), .straight(b_feed), .skewed(b_top));

    os_array #(.ROWS(ROWS), .COLS(COLS)) dut (
        .clock(clock), .reset(reset), .drain(drain), .restart(restart),
        .a_left(a_left), .b_top(b_top), .psum_bottom(psum_bottom)
    );

    // The M tile changes fastest.
    function integer first_m(input integer fold);
        first_m = fold % M_TILES * ROWS;
    endfunction

    function integer first_n(input integer fold);
        first_n = fold / M_TILES * COLS;
    endfunction

    function is_useful(input integer fold, input integer r, input integer c);
        is_useful = first_m(fold) + r < M && first_n(fold) + c < N;
    endfunction

    // No sum is finished until its fold is.
    task collect;
        begin end
    endtask

    task stream(input integer fold);
        integer k, i;
        begin
            for (k = 0; k < K; k = k + 1) begin
                for (i = 0; i < ROWS; i = i + 1) a_feed[8*i +: 8] = a_at(first_m(fold) + i, k);
                for (i = 0; i < COLS; i = i + 1) b_feed[8*i +: 8] = b_at(k, first_n(fold) + i);
                restart = INSTANT_DRAIN && k == 0;
                tick(fold);
            end
            restart = 0;
            a_feed = 0;
            b_feed = 0;
            repeat (ROWS + COLS - 2) tick(NONE);
        end
    endtask

    task unload(input integer fold);
        integer r, c;
        begin
            drain = !INSTANT_DRAIN;
            for (r = ROWS - 1; r >= 0; r = r - 1) begin
                for (c = 0; c < COLS; c = c + 1)
                    if (is_useful(fold, r, c))
                        matrix_c[(first_m(fold) + r)*N + first_n(fold) + c] =
                            drain ? psum_bottom[32*c +: 32] : psum_of[r][c];
                if (drain) tick(NONE);
            end
            drain = 0;
        end
    endtask

    initial begin : run
        integer fold;
        start;
        record;
        for (fold = 0; fold < FOLDS; fold = fold + 1) begin
            stream(fold);
            unload(fold);
        end
        finish;
    end
endmodule
