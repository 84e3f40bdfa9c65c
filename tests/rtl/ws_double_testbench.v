// Multiplies A by B on ws_double_array. Each tile starts to load on the edge that the tile before
// it starts to stream, and streams as soon as that load and that stream are both over.
`define HAS_SHADOW

module ws_double_testbench;
    `include "testbench.vh"
    `include "ws_folds.vh"

    reg               swap = 0;
    reg  [ROWS-1:0]   shift_left = 0;
    reg  [8*ROWS-1:0] a_feed = 0;
    reg  [8*COLS-1:0] b_feed = 0;
    wire [ROWS-1:0]   swap_left;
    wire [8*ROWS-1:0] a_left;
    wire [8*COLS-1:0] shadow_top;

    skew #(.LANES(ROWS)) a_skew (.clock(clock), .reset(reset), .straight(a_feed), .skewed(a_left));
    skew #(.LANES(COLS)) b_skew (
        .clock(clock), .reset(reset), .straight(b_feed), .skewed(shadow_top)
    );
    skew #(.LANES(ROWS), .WIDTH(1)) swap_skew (
        .clock(clock), .reset(reset), .straight({ROWS{swap}}), .skewed(swap_left)
    );

    ws_double_array #(.ROWS(ROWS), .COLS(COLS)) dut (
        .clock(clock), .reset(reset), .shift_left(shift_left), .swap_left(swap_left),
        .a_left(a_left), .shadow_top(shadow_top), .psum_bottom(psum_bottom)
    );

    // The inputs for edge `step` of streaming one fold and loading another. Either may be NONE.
    task drive(input integer streaming, input integer loading, input integer step);
        begin
            a_feed = 0;
            b_feed = 0;
            shift_left = 0;
            swap = streaming != NONE && step == 0 && !(PRELOADED && streaming == 0);
            if (streaming != NONE && step < M) a_feed = activations(streaming, step);
            if (loading != NONE && step < ROWS) begin
                b_feed = weights(loading, ROWS - 1 - step);
                shift_left = {ROWS{1'b1}} >> (ROWS - 1 - step);
            end
        end
    endtask

    task overlap(input integer streaming, input integer loading);
        integer step;
        for (step = 0; streaming != NONE && step < M || loading != NONE && step < ROWS;
             step = step + 1) begin
            drive(streaming, loading, step);
            tick(step < M ? streaming : NONE);
        end
    endtask

    // Before cycle 0: load tile 0, swap it in, and wash the shadows clean with zeros.
    task preload;
        integer step;
        begin
            for (step = 0; step < ROWS; step = step + 1) begin
                drive(NONE, 0, step);
                pulse;
            end
            drive(NONE, NONE, 0);
            swap = 1;
            pulse;
            swap = 0;
            repeat (ROWS) pulse;
            shift_left = {ROWS{1'b1}};
            repeat (ROWS) pulse;
            shift_left = 0;
            repeat (COLS) pulse;
        end
    endtask

    initial begin : run
        integer fold;
        start;
        if (PRELOADED) preload;
        record;
        if (!PRELOADED) overlap(NONE, 0);
        for (fold = 0; fold < FOLDS; fold = fold + 1)
            overlap(fold, fold + 1 < FOLDS ? fold + 1 : NONE);
        drive(NONE, NONE, 0);
        repeat (ROWS + COLS - 2) tick(NONE);
        finish;
    end
endmodule
