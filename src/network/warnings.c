#include "network/warnings.h"

static Error *next_warning(Network *network) {
    return &network->warnings[network->warning_count++];
}

static void warn_of_unmodelled(Network *network) {
    const char *settings = network->config->unmodelled;
    const Topology *topology = network->topology;
    if (*settings)
        error_set(next_warning(network), (Place){network->config->file, 0},
                  "not modelled, and so left out of these figures: %s%s", settings,
                  topology->sparse_line ? ", the topology's N:M sparsity" : "");
    else if (topology->sparse_line)
        error_set(next_warning(network), (Place){topology->name, topology->sparse_line},
                  "N:M sparsity is not modelled, so every layer is counted as dense");
}

static void warn_of_columns(Network *network) {
    const Topology *topology = network->topology;
    if (topology->second_stride_line)
        error_set(next_warning(network), (Place){topology->name, topology->second_stride_line},
                  "an eighth number without a heading is read as a second stride, across the "
                  "width; head it `Stride width` or `Batch Size`");
    if (topology->total_line)
        error_set(next_warning(network), (Place){topology->name, topology->total_line},
                  "a row of totals is left out; rename it if it is a layer");
    if (topology->prose_line)
        error_set(next_warning(network), (Place){topology->name, topology->prose_line},
                  "this line is taken for a title; if it is a layer, give its sizes as numbers, "
                  "with commas");
    if (topology->unused_heading_line)
        error_set(next_warning(network), (Place){topology->name, topology->unused_heading_line},
                  "a column that looks like a batch size, padding, dilation or groups is ignored; "
                  "head a batch `Batch Size`, and work the others into the sizes");
    if (topology->stray_number_line)
        error_set(next_warning(network), (Place){topology->name, topology->stray_number_line},
                  "a further number without a heading is ignored; head it, or remove it");
}

static int count_oversized(const Network *network, const TopologyRow **first) {
    const ArrayDesign *design = &network->chip->array;
    int count = 0;
    for (int i = network->topology->row_count - 1; i >= 0 && design->unified_buffer > 0; i--) {
        const TopologyRow *row = &network->topology->rows[i];
        /* A layer's output is stored as the next one's input, in the same type. */
        const int64_t elements = row->inputs + (int64_t)row->m * row->n;
        if ((double)elements * number_formats[design->type].bytes > design->unified_buffer) {
            count += row->copies;
            *first = row;
        }
    }
    return count;
}

static void warn_of_chip(Network *network) {
    const Config *config = network->config;
    const Scene *chip = network->chip;
    const ArrayDesign *design = &chip->array;
    const TopologyRow *first = NULL;
    const int oversized = count_oversized(network, &first);
    char text[sizeof(Error)] = "";
    if (chip->array_chip && config->file &&
        (design->rows != config->rows || design->cols != config->cols ||
         design->dataflow != config->dataflow))
        TEXT_ADD(text, "; the %s's array (%dx%d %s) replaces the config's (%dx%d %s)",
                 chip->array_chip, design->rows, design->cols,
                 config_dataflow_names[design->dataflow], config->rows, config->cols,
                 config_dataflow_names[config->dataflow]);
    if (first)
        TEXT_ADD(text,
                 "; the %s unified buffer is too small for %s, from `%.40s`: moving data in "
                 "parts to and from the host is counted as free",
                 text_bytes((int64_t)design->unified_buffer).text,
                 text_plural(oversized, "layer").text, first->name);
    if (chip->notice[0])
        TEXT_ADD(text, "; %s", chip->notice);
    if (text[0])
        error_set(next_warning(network), NOWHERE, "%s", text + strlen("; "));
}

void warnings_collect(Network *network) {
    warn_of_unmodelled(network);
    warn_of_columns(network);
    warn_of_chip(network);
}
