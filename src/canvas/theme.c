#include "canvas/theme.h"

#include <math.h>
#include <stddef.h>

const char *const theme_names[] = {"auto", "dark", "light", "contrast", "mono", NULL};

enum { BLACK, RED, GREEN, YELLOW, BLUE, MAGENTA, CYAN, WHITE, TRUE_BLACK = 16, TRUE_WHITE = 231 };

/* The bands alternate cool and warm, so neighbours differ for colour-blind viewers too. */
static const struct {
    int16_t ink[THEME_MONO]; /* auto, dark, light, contrast */
    int16_t fill, basic;
} palette[ROLE_COUNT] = {
    [ROLE_PLAIN] = {{COLOUR_DEFAULT, 254, TRUE_BLACK, TRUE_BLACK}, 252, COLOUR_DEFAULT},
    [ROLE_DIM] = {{244, 247, 240, 236}, 250, COLOUR_DEFAULT},
    [ROLE_FAINT] = {{243, 240, 246, 242}, 252, COLOUR_DEFAULT},
    [ROLE_ACCENT] = {{32, 75, 25, 19}, 117, CYAN},
    [ROLE_BUSY] = {{29, 78, 23, 22}, 79, GREEN},
    [ROLE_LOAD] = {{32, 75, 25, 25}, 153, BLUE},
    [ROLE_WAIT] = {{166, 215, 130, 130}, 215, YELLOW},
    [ROLE_SLEEP] = {{98, 141, 90, 90}, 183, MAGENTA},
    [ROLE_ALERT] = {{197, 203, 160, 160}, 210, RED},
    [ROLE_BAND + 0] = {{32, 75, 25, 25}, 117, CYAN},
    [ROLE_BAND + 1] = {{166, 215, 130, 130}, 215, YELLOW},
    [ROLE_BAND + 2] = {{30, 79, 23, 23}, 79, GREEN},
    [ROLE_BAND + 3] = {{168, 218, 125, 125}, 218, RED},
    [ROLE_BAND + 4] = {{98, 147, 55, 55}, 147, BLUE},
    [ROLE_BAND + 5] = {{136, 221, 94, 58}, 221, MAGENTA},
    [ROLE_RAMP + 0] = {{27, 33, 19, 18}, 69, BLUE},
    [ROLE_RAMP + 1] = {{33, 68, 26, 26}, 111, BLUE},
    [ROLE_RAMP + 2] = {{67, 67, 67, 60}, 153, CYAN},
    [ROLE_RAMP + 3] = {{245, 244, 245, 242}, 252, WHITE},
    [ROLE_RAMP + 4] = {{137, 137, 137, 95}, 223, YELLOW},
    [ROLE_RAMP + 5] = {{166, 173, 166, 130}, 216, RED},
    [ROLE_RAMP + 6] = {{196, 202, 124, 124}, 209, RED},
};

static Look eight_colour_look(Theme theme, Style style, Look look) {
    static const int papers[] = {COLOUR_DEFAULT, BLACK, WHITE, WHITE},
                     inks[] = {COLOUR_DEFAULT, WHITE, BLACK, BLACK};
    const int front = palette[style.front].basic, back = palette[style.back].basic;
    look.front = front == COLOUR_DEFAULT ? inks[theme] : front;
    look.back = back == COLOUR_DEFAULT ? papers[theme] : back;
    if (look.reverse && front != COLOUR_DEFAULT) /* bold black would turn grey */
        return (Look){.front = front == BLUE ? WHITE : BLACK, .back = front};
    if (theme == THEME_CONTRAST) { /* of the eight, only these read on white */
        look.front = front == RED || front == BLUE ? front : BLACK;
        look.dim = look.bold = false;
    }
    return look;
}

enum { CUBE = 16, GREYS = 232, GREY_COUNT = 24 };

static int cube_level(int step) {
    return step ? 55 + 40 * step : 0;
}

static double distance(const double rgb[3], int red, int green, int blue) {
    const double parts[] = {rgb[0] - red, rgb[1] - green, rgb[2] - blue};
    return 3 * parts[0] * parts[0] + 4 * parts[1] * parts[1] + 2 * parts[2] * parts[2];
}

uint8_t theme_nearest_colour(const float rgb[3]) {
    double levels[3];
    int steps[3];
    for (int i = 0; i < 3; i++) {
        levels[i] = 255 * fmin(1, fmax(0, rgb[i]));
        steps[i] = levels[i] < 48 ? 0 : (int)fmax(1, round((levels[i] - 55) / 40));
    }
    const double mean = (levels[0] + levels[1] + levels[2]) / 3;
    const int grey = (int)fmin(GREY_COUNT - 1, fmax(0, round((mean - 8) / 10))),
              shade = 8 + 10 * grey;
    const bool greyer =
        distance(levels, shade, shade, shade) <
        distance(levels, cube_level(steps[0]), cube_level(steps[1]), cube_level(steps[2]));
    return (uint8_t)(greyer ? GREYS + grey : CUBE + 36 * steps[0] + 6 * steps[1] + steps[2]);
}

static int basic_colour(int colour) {
    const int cube = colour - CUBE;
    if (colour >= GREYS)
        return colour >= GREYS + GREY_COUNT / 2 ? WHITE : BLACK;
    return (cube / 36 >= 2 ? RED : 0) | (cube / 6 % 6 >= 2 ? GREEN : 0) |
           (cube % 6 >= 2 ? BLUE : 0);
}

static Look picture_look(Style style, int colours) {
    if (colours >= 256)
        return (Look){.front = style.front, .back = style.back};
    return colours < 8
               ? (Look){COLOUR_DEFAULT, .back = COLOUR_DEFAULT}
               : (Look){.front = basic_colour(style.front), .back = basic_colour(style.back)};
}

Look theme_look(Theme theme, Style style, int colours) {
    if (style.flags & STYLE_PICTURE)
        return picture_look(style, colours);
    static const int papers[] = {COLOUR_DEFAULT, 233, TRUE_WHITE, TRUE_WHITE};
    const bool filled = style.flags & STYLE_FILLED;
    Look look = {COLOUR_DEFAULT,
                 COLOUR_DEFAULT,
                 style.flags & STYLE_BOLD,
                 style.front == ROLE_FAINT && !filled,
                 filled,
                 style.flags & STYLE_UNDERLINE};
    if (theme == THEME_MONO || colours < 8)
        return look;
    if (colours < 256)
        return eight_colour_look(theme, style, look);
    look.dim = look.reverse = false;
    const Theme inks = style.flags & STYLE_AREA && papers[theme] == TRUE_WHITE ? THEME_AUTO : theme;
    look.front = filled ? TRUE_BLACK : palette[style.front].ink[inks];
    look.back = style.back == ROLE_PLAIN ? papers[theme] : palette[style.back].ink[inks];
    if (filled)
        look.back = palette[style.front].fill;
    if (filled && theme == THEME_CONTRAST && style.front == ROLE_PLAIN) {
        look.front = TRUE_WHITE;
        look.back = TRUE_BLACK;
    }
    return look;
}
