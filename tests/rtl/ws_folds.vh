// What both weight-stationary testbenches share: how B is cut into tiles, and the accumulators
// under the array in which the tiles' sums meet.

parameter PRELOADED = 0;

localparam K_TILES = tiles(K, ROWS);
localparam FOLDS = K_TILES * tiles(N, COLS);

wire [32*COLS-1:0] psum_bottom;

// The K tile changes fastest.
function integer first_k(input integer fold);
    first_k = fold % K_TILES * ROWS;
endfunction

function integer first_n(input integer fold);
    first_n = fold / K_TILES * COLS;
endfunction

function is_useful(input integer fold, input integer r, input integer c);
    is_useful = first_k(fold) + r < K && first_n(fold) + c < N;
endfunction

function [8*ROWS-1:0] activations(input integer fold, input integer m);
    integer r;
    for (r = 0; r < ROWS; r = r + 1) activations[8*r +: 8] = a_at(m, first_k(fold) + r);
endfunction

function [8*COLS-1:0] weights(input integer fold, input integer r);
    integer c;
    for (c = 0; c < COLS; c = c + 1) weights[8*c +: 8] = b_at(first_k(fold) + r, first_n(fold) + c);
endfunction

// The rows of A leave each column in order, fold after fold, so a counter tells which is next.
integer sums_seen [0:COLS-1];

initial begin : clear_counters
    integer c;
    for (c = 0; c < COLS; c = c + 1) sums_seen[c] = 0;
end

task collect;
    integer c, m, n;
    for (c = 0; c < COLS; c = c + 1)
        if (fold_at(ROWS - 1, c) != NONE) begin
            m = sums_seen[c] % M;
            n = first_n(fold_at(ROWS - 1, c)) + c;
            if (n < N) matrix_c[m*N + n] = matrix_c[m*N + n] + psum_bottom[32*c +: 32];
            sums_seen[c] = sums_seen[c] + 1;
        end
endtask
