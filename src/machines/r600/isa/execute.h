/* Runs machine code for one wave, with a value in every lane. It knows nothing of time: the caller
 * asks for the next clause, and says when each part of it happens.
 *
 * An error names the instruction, the wave and, where there is one, the lane. */
#ifndef SYSTOLE_R600_ISA_EXECUTE_H
#define SYSTOLE_R600_ISA_EXECUTE_H

#include "machines/r600/isa/code.h"
#include "machines/r600/isa/launch.h"
#include "machines/r600/isa/row.h"

enum { EXECUTE_MAX_DEPTH = 64, EXECUTE_KEPT_SHAPES = 16 };
/* In texels. Tiles are looked for in textures that are from two tiles wide and high to the most. */
enum { TILE_SIDE = 8, TILE_MOST_TEXTURE = 8192 };

/* Most reads have a shape, so that their lanes need not be followed one by one. */
typedef enum {
    SHAPE_SCATTERED,
    SHAPE_SAME, /* every lane reads at byte `x` */
    SHAPE_RUN,  /* each reads 4 bytes further on than the one before, from byte `x` */
    SHAPE_TILE, /* they read a square of texels by rows, from (`x`, `y`). It may wrap */
} ReadShapeKind;

/* It fits a register. */
typedef struct {
    uint32_t x;
    uint16_t y, kind;
} ReadShape;

typedef struct {
    int line; /* that pushed it */
    bool loop;
    uint64_t outer;             /* the lanes that were active then */
    uint64_t broken, continued; /* of a loop: the lanes that have left it, and this turn of it */
    int64_t turns;              /* of a loop: those that have ended */
} FlowFrame;

/* A wave's place in the code. Plain memory, like its storage. */
typedef struct {
    int line; /* that opened the clause which it is in; −1 before the first */
    uint64_t active;
    uint64_t passing; /* the lanes that stay active at the next jump */
    uint64_t predicate, killed;
    bool diverged; /* its lanes have disagreed at a branch or a loop */
    int depth;
    int shape_count; /* of the first reads of this fetch clause, as their registers now stand */
    ReadShape shapes[EXECUTE_KEPT_SHAPES];
    FlowFrame stack[EXECUTE_MAX_DEPTH];
} Flow;

/* The words of storage that a wave needs. It begins with the registers. */
size_t execute_storage_words(const Code *code);

static inline size_t execute_register_index(int number, int channel, int lane) {
    return (size_t)(number * CODE_CHANNELS + channel) * CODE_LANES + (size_t)lane;
}

/* Everything that one wave can touch. */
typedef struct {
    const Code *code;
    const Launch *launch;
    int64_t wave;
    Flow *flow;
    uint32_t *storage; /* aligned to 64 bytes */
    uint32_t *local;   /* its work-group's, of launch->local_bytes */
    Pages *changes;
    int64_t *executed; /* for each line, how often a wave has run it */
} Execution;

/* Clears the storage. The caller then puts the inputs in the first registers, and calls
 * `execute_flow` for the first clause. */
void execute_start(const Execution *run, uint64_t present);

/* Follows the control flow from the clause that has ended. `flow->line` is then the line of the
 * next, or the count of lines at the end. A clause with no active lane is passed over. */
bool execute_flow(const Execution *run, Error *error);

/* Bundles of the ALU clause, from `first` to before `past`. `lanes` are those in which any slot of
 * the last took effect. */
bool execute_bundles(const Execution *run, int first, int past, uint64_t *lanes, Error *error);
/* Likewise, reads of the fetch clause. */
bool execute_fetches(const Execution *run, int first, int past, Error *error);

/* Where a wave's exports go in the launch's output: its lanes are a tile, by rows. */
typedef struct {
    int64_t first;
    int width;  /* of the tile: a power of two */
    int stride; /* the items from one row to the next */
} ExportTile;

/* The export or store. A store needs no tile. */
bool execute_export(const Execution *run, const ExportTile *tile, Error *error);

/* For each lane: a texel, after wrapping; or in `x` a byte's address, which may be out of bounds.
 */
typedef struct {
    _Alignas(64) Row x, y;
} ReadPlaces;

/* Of a read of the clause, before `execute_fetches`. */
static inline ReadShape execute_read_shape(const Flow *flow, int index) {
    return index < flow->shape_count ? flow->shapes[index] : (ReadShape){.kind = SHAPE_SCATTERED};
}

/* Where a read of the clause will be, before `execute_fetches`. True if it is from the texture. */
bool execute_read_places(const Execution *run, int index, ReadPlaces *places);

#endif
