// What every testbench shares: the matrices, the clock, and the record of a run.
//
// Reads  a.hex, b.hex   A (M x K) and B (K x N), row by row, a byte a line
// Writes registers.csv  cycle,row,col,a,b,psum,shadow for every PE at every cycle from 0
//        trace.csv      cycle,row,col,a,b,psum for every useful multiply
//        product.csv    C (M x N)
//
// The including module names its array `dut`, and defines the function is_useful(fold, r, c) and
// the task collect, which runs after each counted edge.

parameter ROWS = 4, COLS = 4;
parameter M = 4, K = 4, N = 4;

localparam MAX_CYCLES = 1 << 16;
localparam NONE = -1;

reg clock = 0, reset = 1;
integer cycle = 0;
integer registers_file, trace_file;

reg signed [7:0]  matrix_a [0:M*K-1];
reg signed [7:0]  matrix_b [0:K*N-1];
reg signed [31:0] matrix_c [0:M*N-1];

// Outside a matrix lies the padding of a ragged fold.
function [7:0] a_at(input integer m, input integer k);
    a_at = m < M && k < K ? matrix_a[m*K + k] : 0;
endfunction

function [7:0] b_at(input integer k, input integer n);
    b_at = k < K && n < N ? matrix_b[k*N + n] : 0;
endfunction

function integer tiles(input integer length, input integer tile);
    tiles = (length + tile - 1) / tile;
endfunction

// A hierarchical name needs constant indices, so the registers are brought out to arrays.
wire signed [7:0]  a_of      [0:ROWS-1][0:COLS-1];
wire signed [7:0]  b_of      [0:ROWS-1][0:COLS-1];
wire signed [31:0] psum_of   [0:ROWS-1][0:COLS-1];
wire signed [7:0]  shadow_of [0:ROWS-1][0:COLS-1];

genvar gr, gc;
generate
    for (gr = 0; gr < ROWS; gr = gr + 1) begin : probe_row
        for (gc = 0; gc < COLS; gc = gc + 1) begin : probe
            assign a_of[gr][gc] = dut.row[gr].col[gc].pe.a;
            assign b_of[gr][gc] = dut.row[gr].col[gc].pe.b;
            assign psum_of[gr][gc] = dut.row[gr].col[gc].pe.psum;
`ifdef HAS_SHADOW
            assign shadow_of[gr][gc] = dut.row[gr].col[gc].pe.shadow;
`else
            assign shadow_of[gr][gc] = 0;
`endif
        end
    end
endgenerate

// The fold whose operands entered PE(0,0) in each cycle. They reach PE(r,c) r + c cycles later.
integer entered_fold [1:MAX_CYCLES];

function integer fold_at(input integer r, input integer c);
    fold_at = cycle > r + c ? entered_fold[cycle - r - c] : NONE;
endfunction

task record;
    integer r, c;
    for (r = 0; r < ROWS; r = r + 1)
        for (c = 0; c < COLS; c = c + 1) begin
            $fdisplay(registers_file, "%0d,%0d,%0d,%0d,%0d,%0d,%0d", cycle, r, c,
                      a_of[r][c], b_of[r][c], psum_of[r][c], shadow_of[r][c]);
            if (fold_at(r, c) != NONE && is_useful(fold_at(r, c), r, c))
                $fdisplay(trace_file, "%0d,%0d,%0d,%0d,%0d,%0d", cycle, r, c,
                          a_of[r][c], b_of[r][c], psum_of[r][c]);
        end
endtask

// An edge that is not counted: the reset, and preloading.
task pulse;
    begin
        #1 clock = 1;
        #1 clock = 0;
    end
endtask

// A counted edge, on which operands of `fold` (or NONE) enter the array.
task tick(input integer fold);
    begin
        pulse;
        cycle = cycle + 1;
        entered_fold[cycle] = fold;
`ifdef FAULT_REGISTER
        // Flips one bit, to show that the comparison notices.
        if (cycle == `FAULT_CYCLE) `FAULT_REGISTER = `FAULT_REGISTER ^ 1;
`endif
        #1 record;
        collect;
    end
endtask

task start;
    integer i;
    begin
        $readmemh("a.hex", matrix_a);
        $readmemh("b.hex", matrix_b);
        for (i = 0; i < M*N; i = i + 1) matrix_c[i] = 0;
        registers_file = $fopen("registers.csv", "w");
        trace_file = $fopen("trace.csv", "w");
        $fdisplay(trace_file, "cycle,row,col,a,b,psum");
        pulse;
        reset = 0;
    end
endtask

task finish;
    integer product_file, i;
    begin
        product_file = $fopen("product.csv", "w");
        for (i = 0; i < M*N; i = i + 1)
            $fwrite(product_file, "%0d%s", matrix_c[i], i % N == N - 1 ? "\n" : ",");
        $fclose(product_file);
        $fclose(trace_file);
        $fclose(registers_file);
        $finish(0);
    end
endtask
