#include "base/file.h"
#include "cli/job.h"

#include <errno.h>
#include <locale.h>
#include <signal.h>
#include <stdlib.h>

#define VERSION "0.1.0"
#define BIT(option) ((uint64_t)1 << OPTION_##option)
#define SCENE_OPTIONS (BIT(SET) | BIT(EXECUTE) | BIT(THEME) | BIT(ASCII) | BIT(HISTORY))
#define PICTURE_OPTIONS (SCENE_OPTIONS | BIT(FONT) | BIT(SCALE) | BIT(BARE) | BIT(PRESENT))

static const Subcommand subcommands[] = {
    {"", "[SCENE]", "watch it live; without a scene, the gallery",
     "systole ripple --set array.preloaded=true", cli_live, PICTURE_OPTIONS | BIT(AT), 0, 1},
    {"run", "SCENE", "run to the end and report", "systole run ripple --json --save c=c.csv",
     cli_run, SCENE_OPTIONS | BIT(JSON) | BIT(SAVE) | BIT(ERROR), 1, 1},
    {"frame", "SCENE", "write what the live view shows (.txt, .ans, .svg, .png)",
     "systole frame ripple --at 9 -o ripple.svg", cli_frame,
     PICTURE_OPTIONS | BIT(AT) | BIT(SIZE) | BIT(OUTPUT), 1, 1},
    {"record", "SCENE", "play its script, or the whole run, into a .gif or .cast",
     "systole record ripple --size 100x30 -o ripple.gif", cli_record,
     PICTURE_OPTIONS | BIT(SIZE) | BIT(FROM) | BIT(TO) | BIT(FPS) | BIT(OUTPUT), 1, 1},
    {"trace", "SCENE", "write every multiply or wave event (.csv, .json, .vcd)",
     "systole trace both --part dispatch -o waves.csv", cli_trace,
     SCENE_OPTIONS | BIT(PART) | BIT(OUTPUT), 1, 1},
    {"debug", "SCENE", "run commands from -x or standard input",
     "systole debug ripple -x 'goto 9; print pe[1][2].psum'", cli_debug,
     PICTURE_OPTIONS | BIT(SIZE), 1, 1},
    {"check", "SCENE DUMP", "compare a Verilog simulation's VCD with the model",
     "systole check my.yaml dump.vcd --view", cli_check,
     SCENE_OPTIONS | BIT(MAP) | BIT(CLOCK) | BIT(JSON) | BIT(VIEW), 2, 2},
    {"net", "-t TOPOLOGY", "count a whole network, from SCALE-Sim's files",
     "systole net -t resnet18 --set array.chip=tpuv1 --view", cli_net,
     SCENE_OPTIONS | BIT(CONFIG) | BIT(TOPOLOGY) | BIT(KIND) | BIT(REPORTS) | BIT(VALUES) |
         BIT(JSON) | BIT(OUTPUT) | BIT(VIEW) | BIT(SIZE),
     0, 0},
    {"sweep", "SCENE", "run every combination of values (.csv, .json, .svg)",
     "systole sweep latency --vary dispatch.pixel.gprs=8..128:8", cli_sweep,
     BIT(SET) | BIT(VARY) | BIT(PLOT) | BIT(JOBS) | BIT(JSON) | BIT(ERROR) | BIT(OUTPUT) |
         BIT(THEME) | BIT(ASCII),
     1, 1},
    {"worksheet", "SCENE", "write an exercise sheet and its answer key, in Markdown",
     "systole worksheet ripple --seed 7 -o sheet.md --key key.md", cli_worksheet,
     BIT(SET) | BIT(SEED) | BIT(KEY) | BIT(OUTPUT) | BIT(ASCII), 1, 1},
    {"compile", "SOURCE", "compile a shader (.c) or a kernel (.cl) to machine code",
     "systole compile blur.c --chip rv770 -o blur.o", cli_compile,
     BIT(CHIP) | BIT(STAGE) | BIT(ENTRY) | BIT(OUTPUT), 1, 1},
    {"disasm", "FILE", "list the machine code of a shader or a kernel", "systole disasm blur.o",
     cli_disasm, BIT(CHIP) | BIT(STAGE) | BIT(ENTRY), 1, 1},
    {"list", "", "list the bundled scenes and networks", "systole list --json", cli_list,
     BIT(JSON) | BIT(ASCII), 0, 0},
    {"new", "NAME", "copy a bundled scene out, to edit", "systole new ripple -o my.yaml", cli_new,
     BIT(OUTPUT), 1, 1},
    {0},
};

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
        options_print_help(&options, subcommands, stdout);
    else if (options_value(&options, OPTION_VERSION))
        puts("systole " VERSION);
    else
        return options.subcommand->run(&options, error);
    return STATUS_DONE;
}

int main(int argc, char **argv) {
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
