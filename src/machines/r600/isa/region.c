#include "machines/r600/isa/region.h"

bool region_refuse(const Site *site, int lane, const char *verb, const Region *region, int bytes) {
    const Word amount = text_plural(bytes, "byte");
    const Word size = text_plural(region->end - region->first, "byte");
    const long long offset = region->offset - region->first;
    if (region->buffer)
        return FAULT(site, lane,
                     "%s %s at byte %lld, out of bounds of `%s`, which has %s; check the index, or "
                     "make the buffer larger",
                     verb, amount.text, offset, region->buffer->name.text, size.text);
    if (region->title)
        return FAULT(site, lane,
                     "%s %s at byte %lld, out of bounds of %s, which have %s; check the index",
                     verb, amount.text, offset, region->title, size.text);
    return FAULT(site, lane,
                 "%s address 0x%llX, out of bounds of every buffer; check the index, and that "
                 "`args` has a buffer for each pointer",
                 verb, (unsigned long long)offset);
}
