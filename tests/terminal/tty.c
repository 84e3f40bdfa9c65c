#include "terminal/tty.h"

#include <fcntl.h>
#include <poll.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>
#include <wchar.h>

#include "support/places.h"
#include "support/test.h"

static int note_property(VTermProp property, VTermValue *value, void *user) {
    Tty *tty = user;
    if (property == VTERM_PROP_ALTSCREEN)
        tty->alternate_screen = value->boolean;
    else if (property == VTERM_PROP_CURSORVISIBLE)
        tty->cursor_hidden = !value->boolean;
    else if (property == VTERM_PROP_MOUSE)
        tty->reports_mouse = value->number != VTERM_PROP_MOUSE_NONE;
    return 1;
}

static void open_emulator(Tty *tty) {
    static const VTermScreenCallbacks callbacks = {.settermprop = note_property};
    tty->emulator = vterm_new(tty->rows, tty->cols);
    vterm_set_utf8(tty->emulator, 1);
    VTermScreen *screen = vterm_obtain_screen(tty->emulator);
    vterm_screen_set_callbacks(screen, &callbacks, tty);
    vterm_screen_enable_altscreen(screen, 1);
    vterm_screen_reset(screen, 1);
}

static void set_size(Tty *tty, int cols, int rows) {
    assert_true(cols <= TTY_MAX_COLS && rows <= TTY_MAX_ROWS);
    tty->cols = cols;
    tty->rows = rows;
    tty_resize_unseen(tty, cols, rows);
}

static void open_device(Tty *tty) {
    tty->master = posix_openpt(O_RDWR | O_NOCTTY);
    assert_true(tty->master >= 0);
    assert_int_equal(grantpt(tty->master), 0);
    assert_int_equal(unlockpt(tty->master), 0);
    const char *name = ptsname(tty->master);
    assert_non_null(name);
    tty->slave = open(name, O_RDWR | O_NOCTTY);
    assert_true(tty->slave >= 0);
    assert_int_equal(tcgetattr(tty->slave, &tty->original), 0);
}

Tty *tty_open(TtyOptions options) {
    Tty *tty = test_allocate(sizeof *tty);
    open_device(tty);
    set_size(tty, options.cols ? options.cols : 80, options.rows ? options.rows : 24);
    open_emulator(tty);
    setenv("TERM", options.term ? options.term : "xterm-256color", 1);
    const char *argv[] = {places_systole(), options.scene, options.commands ? "-x" : NULL,
                          options.commands, NULL};
    const char *headless[] = {
        places_systole(), options.subcommand, options.scene, argv[2], argv[3], NULL};
    tty->job = job_start(tty->master, tty->slave, options.subcommand ? headless : argv);
    return tty;
}

bool tty_pump(Tty *tty, int milliseconds) {
    struct pollfd watch = {.fd = tty->master, .events = POLLIN};
    if (poll(&watch, 1, milliseconds) <= 0)
        return false;
    char bytes[1 << 16];
    ssize_t count = read(tty->master, bytes, sizeof bytes);
    if (count <= 0)
        return false;
    for (ssize_t i = 0; i < count; i++) {
        tty->escapes += bytes[i] == '\033';
        tty->non_ascii_bytes += (unsigned char)bytes[i] > 127;
    }
    tty->bytes += (size_t)count;
    vterm_input_write(tty->emulator, bytes, (size_t)count);
    return true;
}

VTermScreenCell tty_cell(const Tty *tty, int row, int col) {
    VTermScreenCell cell = {0};
    vterm_screen_get_cell(vterm_obtain_screen(tty->emulator), (VTermPos){row, col}, &cell);
    return cell;
}

static char *append_cell(char *end, const VTermScreenCell *cell) {
    if (!cell->chars[0])
        *end++ = ' ';
    for (int i = 0; i < VTERM_MAX_CHARS_PER_CELL && cell->chars[i]; i++) {
        size_t length = wcrtomb(end, (wchar_t)cell->chars[i], &(mbstate_t){0});
        assert_true(length <= 4);
        end += length;
    }
    return end;
}

const char *tty_text(Tty *tty) {
    char *end = tty->text;
    for (int row = 0; row < tty->rows; row++) {
        for (int col = 0; col < tty->cols;) {
            VTermScreenCell cell = tty_cell(tty, row, col);
            end = append_cell(end, &cell);
            col += cell.width > 1 ? 2 : 1;
        }
        while (end > tty->text && end[-1] == ' ')
            end--;
        *end++ = '\n';
    }
    *end = '\0';
    return tty->text;
}

static bool is_shown_at(const Tty *tty, int row, int col, const char *text) {
    for (; *text; text++, col++)
        if (col >= tty->cols || tty_cell(tty, row, col).chars[0] != (uint32_t)*text)
            return false;
    return true;
}

VTermPos tty_find(Tty *tty, const char *text) {
    for (int row = 0; row < tty->rows; row++)
        for (int col = 0; col < tty->cols; col++)
            if (is_shown_at(tty, row, col, text))
                return (VTermPos){row, col};
    test_fail("\"%s\" is not on the screen:\n%s", text, tty_text(tty));
}

static void send_bytes(const Tty *tty, const char *bytes, size_t count) {
    assert_int_equal(write(tty->master, bytes, count), count);
}

void tty_type(Tty *tty, const char *bytes) {
    send_bytes(tty, bytes, strlen(bytes));
}

void tty_press(Tty *tty, VTermKey key) {
    tty_burst(tty, key, 1);
}

void tty_burst(Tty *tty, VTermKey key, int count) {
    /* Read after each key, because the emulator's buffer may hold as few as 64 bytes. */
    enum { LONGEST_KEY = 16 };
    char *bytes = test_allocate((size_t)count * LONGEST_KEY);
    size_t length = 0;
    for (int i = 0; i < count; i++) {
        vterm_keyboard_key(tty->emulator, key, VTERM_MOD_NONE);
        length += vterm_output_read(tty->emulator, bytes + length, LONGEST_KEY);
    }
    send_bytes(tty, bytes, length);
}

void tty_click(Tty *tty, TtyButton button, int row, int col) {
    vterm_mouse_move(tty->emulator, row, col, VTERM_MOD_NONE);
    vterm_mouse_button(tty->emulator, (int)button, true, VTERM_MOD_NONE);
    if (button < TTY_WHEEL_UP)
        vterm_mouse_button(tty->emulator, (int)button, false, VTERM_MOD_NONE);
    char bytes[64];
    send_bytes(tty, bytes, vterm_output_read(tty->emulator, bytes, sizeof bytes));
}

void tty_resize(Tty *tty, int cols, int rows) {
    vterm_set_size(tty->emulator, rows, cols);
    set_size(tty, cols, rows);
}

void tty_resize_unseen(const Tty *tty, int cols, int rows) {
    const struct winsize size = {.ws_row = (unsigned short)rows, .ws_col = (unsigned short)cols};
    assert_int_equal(ioctl(tty->slave, TIOCSWINSZ, &size), 0);
}

void tty_hang_up(Tty *tty) {
    close(tty->master);
    tty->master = -1; /* poll skips it, and tty_pump merely waits */
}
