/* The program: reads the command line, runs a subcommand, and turns its result into a status. */
#include "base/maths.h"
#include "cli/help.h"
#include "cli/progress.h"
#include "cli/subcommands.h"
#include "host/files.h"
#include "host/native.h"

#include <errno.h>
#include <locale.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

static void on_fatal_signal(int number) {
    output_remove_unfinished();
    raise(number);
}

static void leave_no_half_files(void) {
    static const int fatal[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE};
    const struct sigaction action = {.sa_handler = on_fatal_signal, .sa_flags = (int)SA_RESETHAND};
    for (int i = 0; i < COUNT_OF(fatal); i++) {
        struct sigaction inherited;
        if (sigaction(fatal[i], NULL, &inherited) == 0 && inherited.sa_handler != SIG_IGN)
            sigaction(fatal[i], &action, NULL);
    }
    signal(SIGXFSZ, SIG_IGN); /* so that a size limit is a failed write, which is reported */
    atexit(output_remove_unfinished);
}

static int dispatch(int argc, char **argv, Error *error) {
    static Options options;
    if (!options_parse(&options, subcommands, argc, argv, error))
        return STATUS_BAD;
    const bool asks = options.subcommand == subcommands && options.operand &&
                      strcmp(options.operand, "help") == 0;
    if (asks || options_value(&options, OPTION_HELP))
        help_print(options.subcommand, stdout);
    else if (options_value(&options, OPTION_VERSION))
        puts("systole " SYSTOLE_VERSION);
    else
        return options.subcommand->run(&options, error);
    return STATUS_DONE;
}

int main(int argc, char **argv) {
    host = native_host;
    progress_serve_host();
    setlocale(LC_CTYPE, ""); /* and no more of the locale: numbers keep their decimal point */
    leave_no_half_files();
    Error error = {""};
    int status = dispatch(argc, argv, &error);
    if (status == STATUS_DONE && (fflush(stdout) != 0 || ferror(stdout))) {
        error_set(&error, NOWHERE, "cannot write to standard output: %s; send it elsewhere",
                  strerror(errno));
        status = STATUS_BAD;
    }
    fflush(stdout);
    if (status != STATUS_DONE)
        fprintf(stderr, "%s\n", error.text);
    return status;
}
