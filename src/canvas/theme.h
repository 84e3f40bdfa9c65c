/* Colour roles, and the themes that give them colours. Views never name a colour. */
#ifndef SYSTOLE_CANVAS_THEME_H
#define SYSTOLE_CANVAS_THEME_H

#include <stdbool.h>
#include <stdint.h>

enum { BAND_COUNT = 6, RAMP_COUNT = 7 };

typedef enum {
    ROLE_PLAIN, /* the ink in front, the paper behind */
    ROLE_DIM,
    ROLE_FAINT,
    ROLE_ACCENT,
    ROLE_BUSY,
    ROLE_LOAD,
    ROLE_WAIT,
    ROLE_SLEEP,
    ROLE_ALERT,
    ROLE_BAND,                          /* the first of the colours that tell rows apart */
    ROLE_RAMP = ROLE_BAND + BAND_COUNT, /* from most negative to most positive */
    ROLE_COUNT = ROLE_RAMP + RAMP_COUNT,
} Role;

enum {
    STYLE_BOLD = 1,
    STYLE_FILLED = 2, /* `front` becomes a light background, under dark text */
    STYLE_UNDERLINE = 4,
    STYLE_PICTURE = 8, /* `front` and `back` are xterm's colours, in every theme */
    STYLE_AREA = 16,   /* a patch of colour, not text, so on white it can be brighter */
};

typedef struct {
    uint8_t front, back; /* roles; `back` is for the lower half of a half-block */
    uint8_t flags;
} Style;

static inline Style style_of(Role role) {
    return (Style){(uint8_t)role, ROLE_PLAIN, 0};
}

static inline Style style_bold(Role role) {
    return (Style){(uint8_t)role, ROLE_PLAIN, STYLE_BOLD};
}

static inline Style style_filled(Role role) {
    return (Style){(uint8_t)role, ROLE_PLAIN, STYLE_FILLED | STYLE_BOLD};
}

static inline Role role_band(int64_t index) {
    return (Role)(ROLE_BAND + index % BAND_COUNT);
}

/* `auto` keeps the terminal's own background, with colours that read on black and on white.
 * `contrast` is for a projector: on white, with every colour at 4.5:1 or more. */
typedef enum { THEME_AUTO, THEME_DARK, THEME_LIGHT, THEME_CONTRAST, THEME_MONO, THEME_COUNT } Theme;

extern const char *const theme_names[]; /* ends with NULL */

enum { COLOUR_DEFAULT = -1 };

typedef struct {
    int front, back; /* xterm's numbers, or COLOUR_DEFAULT */
    bool bold, dim, reverse, underline;
} Look;

/* The nearest of xterm's 240 fixed colours. Each part is from 0 to 1. */
uint8_t theme_nearest_colour(const float rgb[3]);

/* `colours` is how many the terminal has: under 256 it gets the basic eight; under 8, none. */
Look theme_look(Theme theme, Style style, int colours);

#endif
