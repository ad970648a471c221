/* The options of all commands. Help, parsing and completion are made from this table. */
#pragma once

#include "command.h"

typedef struct {
    const char *name;
    char letter;
    OptionSet set;
    const char *value; /* NULL for a switch */
    const char *help;
    const char *choices; /* for a shell to offer, between spaces; or NULL */
} Option;

/* Ends with one whose name is NULL. */
extern const Option known_options[];

/* The option that "--name" or "-n" spells, or NULL. */
const Option *option_find(const char *typed);

gboolean command_takes(const Command *command, const Option *option);
