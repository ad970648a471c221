/* The options of all commands. */
#include <stdlib.h>

#include "command.h"

typedef struct {
    const char *name;
    char letter;
    OptionSet set;
    const char *value; /* NULL for a switch */
    const char *help;
} Option;

static const Option known_options[] = {
    { "output", 'o', TAKES_OUTPUT, "FILE", "Where to write" },
    { "format", 0, TAKES_FORMAT, "FORMAT",
      "pdf, html, svg, png, md, tex, csv, json or txt, for -o -" },
    { "template", 't', TAKES_TEMPLATE, "NAME|FILE.xml",
      "report (default), ticket, slides, full, or your own" },
    { "max-slowdown", 0, TAKES_THRESHOLD, "PERCENT", "The slowdown that fails the check (5)" },
    { "jobs", 'j', TAKES_JOBS, "N", "How many pages to make at once (one for each core)" },
    { "of", 0, TAKES_FIGURE, "functions|loops", "What the rows are" },
    { "show", 0, TAKES_FIGURE, "time|vectorization", "What the cells of a heatmap are" },
    { "top", 0, TAKES_DRAWING, "N", "How many rows to show before the rest are folded" },
    { "size", 0, TAKES_DRAWING, "SIZE",
      "85mm, ieee-column, ieee-page, acm-column, acm-page, lncs, slide, a4, letter" },
    { "theme", 0, TAKES_DRAWING, "NAME|FILE.xml", "light, dark, print, or your own" },
    { "title", 0, TAKES_DRAWING, "TEXT", "A title in place of the finding" },
    { "set", 0, TAKES_DRAWING, "NAME=VALUE", "A parameter of the template" },
    { "dpi", 0, TAKES_DRAWING, "N", "The resolution of a PNG (192)" },
    { "transparent", 0, TAKES_DRAWING, NULL, "Leave the background out" },
    { "svg-text", 0, TAKES_DRAWING, NULL, "Keep text in an SVG as text, not outlines" },
    { "label", 0, TAKES_DATA, "TEXT", "A run's name; once per run, in order" },
    { "baseline", 0, TAKES_DATA, "LABEL", "The run that the others are compared with (the first)" },
    { "only", 0, TAKES_DATA, "REGEX", "Keep the functions whose short name or module matches" },
    { "rename", 0, TAKES_DATA, "OLD=NEW", "Replace a short name, module or label" },
    { "no-group", 0, TAKES_DATA, NULL, "Keep the clones of a function apart" },
    { "source-root", 0, TAKES_DATA, "FOLDER",
      "Show the hottest loops' source lines from this folder" },
    { "keep-paths", 0, TAKES_DATA, NULL, "Keep absolute paths, which are removed by default" },
    { "anonymize", 0, TAKES_DATA, NULL, "Replace every module, function and file name" },
};

static const char *
long_name(const char *typed)
{
    for (gsize i = 0; typed[1] != '-' && i < G_N_ELEMENTS(known_options); i++) {
        if (known_options[i].letter == typed[1]) {
            return known_options[i].name;
        }
    }
    return typed + 2;
}

static gboolean
take_option(const char *typed, const char *value, gpointer data, GError **error)
{
    Arguments *arguments = data;
    const char *name = long_name(typed);
    PpError *cause = NULL;

    arguments->has_threshold |= g_str_equal(name, "max-slowdown");
    if (g_str_equal(name, "output")) {
        g_ptr_array_add(arguments->outputs, g_strdup(value));
    } else if (g_str_equal(name, "format")) {
        g_free(arguments->format);
        arguments->format = g_strdup(value);
    } else if (g_str_equal(name, "jobs")) {
        g_free(arguments->jobs);
        arguments->jobs = g_strdup(value);
    } else if (!pp_options_set(arguments->options, name, value, &cause)) {
        g_set_error_literal(error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
                            pp_error_message(cause));
        pp_error_free(cause);
        return FALSE;
    }
    return TRUE;
}

static GOptionEntry
entry_of(const Option *option)
{
    /* ISO C has no cast from a function's pointer to the void pointer that GLib keeps it in. */
    union {
        GOptionArgFunc function;
        gpointer data;
    } callback = { .function = take_option };

    return (GOptionEntry){
        .long_name = option->name,
        .short_name = option->letter,
        /* As file names, values reach us unconverted in any locale. */
        .flags = option->value != NULL ? G_OPTION_FLAG_FILENAME : G_OPTION_FLAG_NO_ARG,
        .arg = G_OPTION_ARG_CALLBACK,
        .arg_data = callback.data,
        .description = option->help,
        .arg_description = option->value,
    };
}

static GOptionContext *
context_new(const Command *command, Arguments *arguments, gboolean *wants_help)
{
    GOptionContext *context = g_option_context_new(command->operands);
    GOptionGroup *group = g_option_group_new(NULL, NULL, NULL, arguments, NULL);
    GOptionEntry entries[G_N_ELEMENTS(known_options) + 3] = { { 0 } };
    gsize count = 0;

    for (gsize i = 0; i < G_N_ELEMENTS(known_options); i++) {
        if ((known_options[i].set & command->options) != 0) {
            entries[count++] = entry_of(&known_options[i]);
        }
    }
    entries[count++] = (GOptionEntry){ .long_name = "help",
                                       .short_name = 'h',
                                       .arg_data = wants_help,
                                       .description = "Show this help" };
    entries[count] = (GOptionEntry){ .long_name = G_OPTION_REMAINING,
                                     .arg = G_OPTION_ARG_FILENAME_ARRAY,
                                     .arg_data = &arguments->operands };
    g_option_group_add_entries(group, entries);
    g_option_context_set_main_group(context, group);
    g_option_context_set_summary(context, command->summary);
    g_option_context_set_description(context, command->examples);
    /* GLib's own would turn all but ASCII into question marks. */
    g_option_context_set_help_enabled(context, FALSE);
    return context;
}

static ExitStatus
report_unknown_option(const Command *command, const char *message)
{
    const char *names[G_N_ELEMENTS(known_options) + 2] = { "help" };
    const char *typed = strstr(message, " -") != NULL ? strstr(message, " -") + 1 : message;
    g_autofree char *name = g_strndup(typed, strcspn(typed, "="));
    gsize count = 1;

    for (gsize i = 0; i < G_N_ELEMENTS(known_options); i++) {
        if ((known_options[i].set & command->options) != 0) {
            names[count++] = known_options[i].name;
        } else if (g_str_equal(known_options[i].name, name + strspn(name, "-"))) {
            return report_mistake("%s is not an option of \"%s\"; see perfplate %s --help", name,
                                  command->name, command->name);
        }
    }
    g_autofree char *hint = pp_suggest(name + strspn(name, "-"), names);

    return report_mistake("unknown option %s; %s", name, hint);
}

/* Reproducible builds state their date this way. */
static void
take_date(PpOptions *options)
{
    const char *epoch = getenv("SOURCE_DATE_EPOCH");
    gint64 seconds;

    if (epoch != NULL && g_ascii_string_to_signed(epoch, 10, 0, G_MAXUINT32, &seconds, NULL)) {
        g_autoptr(GDateTime) moment = g_date_time_new_from_unix_utc(seconds);
        g_autofree char *date = g_date_time_format(moment, "%Y-%m-%d %H:%M:%S");

        pp_options_set(options, "date", date, NULL);
    }
}

ExitStatus
run_command(const Command *command, char **words)
{
    g_autoptr(PpOptions) options = pp_options_new();
    g_autoptr(GPtrArray) outputs = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *program = g_strconcat("perfplate ", command->name, NULL);
    Arguments arguments = { .outputs = outputs, .options = options };
    gboolean wants_help = FALSE;
    g_autoptr(GOptionContext) context = context_new(command, &arguments, &wants_help);
    g_auto(GStrv) copy = g_strdupv(words);
    g_autoptr(GError) error = NULL;
    ExitStatus status;

    g_set_prgname(program);
    take_date(options);
    if (!g_option_context_parse_strv(context, &copy, &error)) {
        status = error->code == G_OPTION_ERROR_UNKNOWN_OPTION
                     ? report_unknown_option(command, error->message)
                     : report_mistake("%s", error->message);
    } else if (wants_help) {
        g_autofree char *help = g_option_context_get_help(context, TRUE, NULL);

        status = print_bytes(help, strlen(help));
    } else {
        arguments.operands = arguments.operands != NULL ? arguments.operands : g_new0(char *, 1);
        arguments.operand_count = g_strv_length(arguments.operands);
        status = command->run(&arguments);
    }
    g_strfreev(arguments.operands);
    g_free(arguments.format);
    g_free(arguments.jobs);
    return status;
}
