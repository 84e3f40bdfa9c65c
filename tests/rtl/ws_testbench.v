// Multiplies A by B on ws_array: load a tile, stream A through it, wait for the last sum, repeat.
module ws_testbench;
    `include "testbench.vh"
    `include "ws_folds.vh"

    reg               load = 0;
    reg  [8*ROWS-1:0] a_feed = 0;
    reg  [8*COLS-1:0] b_top = 0;
    wire [8*ROWS-1:0] a_left;

    skew #(.LANES(ROWS)) a_skew (.clock(clock), .reset(reset), .straight(a_feed), .skewed(a_left));

    ws_array #(.ROWS(ROWS), .COLS(COLS)) dut (
        .clock(clock), .reset(reset), .load(load),
        .a_left(a_left), .b_top(b_top), .psum_bottom(psum_bottom)
    );

    task load_tile(input integer fold, input counted);
        integer r;
        begin
            load = 1;
            for (r = ROWS - 1; r >= 0; r = r - 1) begin
                b_top = weights(fold, r);
                if (counted) tick(NONE);
                else pulse;
            end
            load = 0;
        end
    endtask

    task stream(input integer fold);
        integer m;
        begin
            for (m = 0; m < M; m = m + 1) begin
                a_feed = activations(fold, m);
                tick(fold);
            end
            a_feed = 0;
            repeat (ROWS + COLS - 2) tick(NONE);
        end
    endtask

    initial begin : run
        integer fold;
        start;
        if (PRELOADED) load_tile(0, 0);
        record;
        for (fold = 0; fold < FOLDS; fold = fold + 1) begin
            if (fold > 0 || !PRELOADED) load_tile(fold, 1);
            stream(fold);
        end
        finish;
    end
endmodule
