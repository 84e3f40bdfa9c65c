#include "export/trace.h"

#include <inttypes.h>

/* No field needs quoting: each is a number, or one of the model's own words. */
static void write_row(void *out, const Event *event) {
    fprintf(out, "%" PRId64, event->cycle);
    for (int i = 0; i < EVENT_MAX_FIELDS; i++) {
        fputc(',', out);
        fputs(value_format(event->fields[i]).text, out);
    }
    fputc('\n', out);
}

EventSink trace_begin_csv(const Machine *machine, FILE *out) {
    fprintf(out, "cycle,%s\n", machine->ops->trace_columns);
    return (EventSink){EVENT_TRACED, write_row, out};
}
