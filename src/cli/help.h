/* What --help prints. */
#ifndef SYSTOLE_CLI_HELP_H
#define SYSTOLE_CLI_HELP_H

#include "base/text.h"
#include "cli/options.h"

/* "systole run SCENE" */
Word help_call(const Subcommand *subcommand);
/* The live view's help also lists the subcommands. */
void help_print(const Subcommand *subcommand, FILE *out);

#endif
