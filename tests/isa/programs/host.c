/* Runs SOURCE on the host, from the file "inputs" to the file "results". Each item of a group is a
 * coroutine that yields at a barrier. */
#define _XOPEN_SOURCE 600
#include <stdio.h>
#include <ucontext.h>

static unsigned current;
static void group_barrier(void);
#define ITEM current

#include SOURCE

static _Alignas(16) uint inputs[8 * ITEMS], results[ROWS * ITEMS], shared[GROUP];
static ucontext_t scheduler, contexts[GROUP];
static char stacks[GROUP][1 << 16];
static int finished[ITEMS];

static void group_barrier(void) {
    swapcontext(&contexts[current % GROUP], &scheduler);
}

static void run_item(void) {
    entry(results, inputs, -7, 54321, 0.3f, shared);
    finished[current] = 1;
}

static void run_group(uint first) {
    for (int i = 0; i < GROUP; i++) {
        getcontext(&contexts[i]);
        contexts[i].uc_stack = (stack_t){.ss_sp = stacks[i], .ss_size = sizeof stacks[i]};
        contexts[i].uc_link = &scheduler;
        makecontext(&contexts[i], run_item, 0);
    }
    while (!finished[first])
        for (current = first; current < first + GROUP; current++)
            swapcontext(&scheduler, &contexts[current % GROUP]);
}

int main(void) {
    FILE *from = fopen("inputs", "rb"), *to = fopen("results", "wb");
    if (!from || !to || !fread(inputs, sizeof inputs, 1, from))
        return 1;
    for (uint first = 0; first < ITEMS; first += GROUP)
        run_group(first);
    return !fwrite(results, sizeof results, 1, to) || fclose(to);
}
