/* A command of the program. To add one, define it in a file and list it in cli/main.c. */
#pragma once

#include <glib.h>
#include <perfplate/perfplate.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(PpOptions, pp_options_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PpProfile, pp_profile_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PpReport, pp_report_free)

typedef enum {
    EXIT_DONE = 0,
    EXIT_SLOWDOWN = 1,
    EXIT_ERROR = 2,
} ExitStatus;

/* Which options a command takes. */
typedef enum {
    TAKES_OUTPUT = 1 << 0,
    TAKES_FORMAT = 1 << 1,
    TAKES_TEMPLATE = 1 << 2,
    TAKES_FIGURE = 1 << 3,
    TAKES_THRESHOLD = 1 << 4,
    TAKES_DRAWING = 1 << 5,
    TAKES_DATA = 1 << 6,
    TAKES_JOBS = 1 << 7,
} OptionSet;

typedef struct {
    char **operands; /* NULL-terminated */
    guint operand_count;
    GPtrArray *outputs; /* of -o */
    char *format, *jobs;
    PpOptions *options;
    gboolean has_threshold;
} Arguments;

typedef struct {
    const char *name;
    const char *operands; /* for the usage line */
    const char *summary;
    const char *examples;
    guint options; /* OptionSet */
    /* What the first operand may be, by index, if it is a name and not a file. */
    const char *(*operand_choice)(unsigned index);
    ExitStatus (*run)(Arguments *arguments);
} Command;

/* Parses what follows the command's name, and runs it or prints its help. */
ExitStatus run_command(const Command *command, char **words);

/* Prints what the last of the words could become, for a shell: on each line a word and perhaps a
 * tab and its meaning. Prints nothing where a file's name goes. Both lists end with NULL. */
ExitStatus print_completions(const Command *const *commands, char **words);

/* All three print to standard error. The first two return EXIT_ERROR; the first frees the error. */
ExitStatus report_error(PpError *error);
ExitStatus report_mistake(const char *format, ...) G_GNUC_PRINTF(1, 2);
void report_warning(const char *warning);

/* From now on, in place of a crash. Login nodes often limit memory. */
void report_lack_of_memory_as_error(void);

/* Fails, with a message, if standard output cannot take it all. */
ExitStatus print_bytes(const char *bytes, size_t size);
