/* What the two halves of the VCD reader share: the words of the file, and its identifier codes. */
#ifndef SYSTOLE_FORMATS_VCD_READER_H
#define SYSTOLE_FORMATS_VCD_READER_H

#include "formats/vcd.h"

/* The buffer has to hold the widest vector whole. */
enum { VCD_BUFFER = 1 << 22, VCD_CHUNK = 1 << 16, VCD_NO_SIGNAL = -1 };

struct VcdReader {
    VcdHeader header;
    int file;
    char *buffer;
    size_t at, filled;
    int64_t offset; /* in the file, of the buffer's first byte */
    int64_t line, word_line;
    const char *trouble; /* why the words stopped, unless the file simply ended */
    int64_t body_offset, body_line;
    uint64_t time;
    int *slots; /* signals by the hash of their code */
    size_t slot_count;
};

/* NULL when there are no more. The word lasts until the next call. */
char *vcd_word(VcdReader *reader);
/* False if the words stop before a `$end`. */
bool vcd_skip_section(VcdReader *reader);
Place vcd_place(const VcdReader *reader);
/* Where the code's signal is, or would go. */
int *vcd_slot(const VcdReader *reader, const char *code);
bool vcd_read_header(VcdReader *reader, Error *error);

#endif
