#include "formats/table_numeral.h"

#include "base/maths.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define DIGITS "0123456789"

enum { LONGEST = 400, EXPONENT_ROOM = 24, LARGEST_EXPONENT = 9999 };

static bool take(const char **text, const char *prefix) {
    const size_t length = strlen(prefix);
    const bool found = strncmp(*text, prefix, length) == 0;
    *text += found ? length : 0;
    return found;
}

static bool take_minus(const char **text) {
    return take(text, "-") || take(text, "−") || take(text, "–") || take(text, "‐") ||
           take(text, "‑") || take(text, "－");
}

static size_t copy_digits(const char **text, char **out) {
    size_t count = 0;
    for (; **text >= '0' && **text <= '9'; count++)
        *(*out)++ = *(*text)++;
    return count;
}

static bool take_group_mark(const char **text, char decimal) {
    return take(text, decimal == '.' ? "," : ".") || take(text, " ") || take(text, "'") ||
           take(text, "’");
}

static bool copy_whole_part(const char **text, char decimal, char **out) {
    const bool zero_first = **text == '0';
    const size_t leading = copy_digits(text, out);
    while (**text && take_group_mark(text, decimal))
        if (leading < 1 || leading > 3 || zero_first || copy_digits(text, out) != 3)
            return false;
    return true;
}

/* Fortran writes 1.0D+03. */
static bool take_exponent(const char **text, long *exponent) {
    const char *rest = *text;
    if (!*rest || !strchr(rest[1] == '+' || rest[1] == '-' ? "eEdD" : "eE", *rest))
        return true;
    rest++;
    const bool negative = !take(&rest, "+") && take_minus(&rest);
    const long size = strtol(rest, NULL, 10);
    *text = rest + strspn(rest, DIGITS);
    if (*text == rest || size > LARGEST_EXPONENT)
        return false;
    *exponent += negative ? -size : size;
    return true;
}

/* Most cells are such, and this is several times faster than the general way. */
static bool read_small_integer(const char *text, double *number) {
    const bool negative = *text == '-';
    const char *digits = text + negative;
    int size = 0, count = 0;
    for (; count < 9 && digits[count] >= '0' && digits[count] <= '9'; count++)
        size = 10 * size + (digits[count] - '0');
    *number = negative ? -(double)size : size;
    return count > 0 && !digits[count];
}

bool numeral_read(const char *text, char decimal, int power, double *number) {
    char plain[LONGEST + EXPONENT_ROOM], *out = plain;
    long exponent = power;
    if (power == 0 && read_small_integer(text, number))
        return true;
    if (strlen(text) > LONGEST)
        return false;
    if ((*text < '0' || *text > '9') && !take(&text, "+") && take_minus(&text))
        *out++ = '-';
    if (text[0] == '0' && text[1] == 'x' && power == 0) {
        memcpy(out, text, strlen(text) + 1);
        return text_to_real(plain, number);
    }
    if (!copy_whole_part(&text, decimal, &out))
        return false;
    if (*text == decimal) {
        text++;
        *out++ = '.';
        copy_digits(&text, &out);
    }
    *out = '\0';
    if (!take_exponent(&text, &exponent) || *text)
        return false;
    if (exponent)
        snprintf(out, EXPONENT_ROOM, "e%ld", exponent);
    return text_to_real(plain, number);
}

bool numeral_is_elision(const char *text) {
    return strncmp(text, "..", 2) == 0 || strstr(text, "…") || strstr(text, "⋮") ||
           strstr(text, "⋯");
}

static bool stands_for_a_value(const char *text) {
    static const char *const words[] = {"nan",  "inf",  "infinity", "na",    "n/a",    "<na>",
                                        "null", "none", "true",     "false", "missing"};
    text += *text == '-' || *text == '+';
    for (int i = 0; i < COUNT_OF(words); i++)
        if (strcasecmp(text, words[i]) == 0)
            return true;
    return text[0] == '#' && text[1];
}

static int count_letters(const char *text) {
    int count = 0;
    while (*text) {
        const uint32_t character = text_next(&text), lower = character | 0x20;
        const bool symbol = character >= 0x2000 && character < 0x2C00;
        count += (lower >= 'a' && lower <= 'z') || (character >= 0xC0 && !symbol);
    }
    return count;
}

NumeralKind numeral_kind(const char *text) {
    double number = 0;
    if (!*text)
        return NUMERAL_EMPTY;
    if (numeral_read(text, '.', 0, &number) || numeral_read(text, ',', 0, &number))
        return NUMERAL_NUMBER;
    const size_t length = strlen(text);
    const bool r_label = text[0] == '[' && text[length - 1] == ']';
    const bool sign = strcmp(text, "#") == 0 || strcmp(text, "=") == 0 || strcmp(text, ">>") == 0;
    if (r_label || sign || strstr(text, "×"))
        return NUMERAL_NAME;
    const int letters = count_letters(text);
    const bool looks_like_digits = strspn(text, DIGITS "OolI.,+-") == length;
    const bool begins_as_a_number = strchr(DIGITS "+-.", text[0]) && letters < 3;
    return letters == 0 || looks_like_digits || begins_as_a_number || stands_for_a_value(text)
               ? NUMERAL_SPOILT
               : NUMERAL_NAME;
}
