/* The one table of subcommands. The parser, --help, the man page and completion all read it. */
#ifndef SYSTOLE_CLI_SUBCOMMANDS_H
#define SYSTOLE_CLI_SUBCOMMANDS_H

#include "cli/options.h"

#define SYSTOLE_VERSION "0.1.0"
#define SYSTOLE_DATE "2026-12-25" /* of this version, for the man page */

/* It begins with the live view, and ends with a row without a name. */
extern const Subcommand subcommands[];

/* The values of --stage and --input. Each ends with NULL. */
extern const char *const stage_words[], *const topology_kind_words[];

int cli_complete(const Options *options, Error *error);
int cli_manual(const Options *options, Error *error);

#endif
