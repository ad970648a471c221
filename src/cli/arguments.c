/* Turns what follows a command's name into its arguments, or into its help. */
#include <stdlib.h>

#include "command.h"
#include "option_table.h"

static gboolean
take_option(const char *typed, const char *value, gpointer data, GError **error)
{
    Arguments *arguments = data;
    const char *name = option_find(typed)->name;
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
    const GOptionEntry last_entries[] = {
        { .long_name = "help",
          .short_name = 'h',
          .arg_data = wants_help,
          .description = "Show this help" },
        { .long_name = G_OPTION_REMAINING,
          .arg = G_OPTION_ARG_FILENAME_ARRAY,
          .arg_data = &arguments->operands },
        { 0 },
    };

    for (const Option *option = known_options; option->name != NULL; option++) {
        if (command_takes(command, option)) {
            g_option_group_add_entries(group, (GOptionEntry[]){ entry_of(option), { 0 } });
        }
    }
    g_option_group_add_entries(group, last_entries);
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
    const char *start = strstr(message, " -") != NULL ? strstr(message, " -") + 1 : message;
    g_autofree char *typed = g_strndup(start, strcspn(start, "="));
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);

    if (option_find(typed) != NULL || strlen(typed) <= 2) {
        return report_mistake("%s is not an option of \"%s\"; see perfplate %s --help", typed,
                              command->name, command->name);
    }
    for (const Option *option = known_options; option->name != NULL; option++) {
        if (command_takes(command, option)) {
            g_ptr_array_add(names, g_strconcat("--", option->name, NULL));
        }
    }
    g_ptr_array_add(names, g_strdup("--help"));
    g_ptr_array_add(names, NULL);

    g_autofree char *hint = pp_suggest(typed, (const char *const *)names->pdata);

    return report_mistake("unknown option %s; %s", typed, hint);
}

/* GLib ignores such a value, so that --keep-paths=no would keep them. */
static ExitStatus
check_switches(char **words)
{
    for (; *words != NULL && !g_str_equal(*words, "--"); words++) {
        g_autofree char *typed = g_strndup(*words, strcspn(*words, "="));
        const Option *option = option_find(typed);

        if (option != NULL && option->value == NULL && !g_str_equal(typed, *words)) {
            return report_mistake("%s takes no value; give it alone, or leave it out", typed);
        }
    }
    return EXIT_DONE;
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
        status = check_switches(words) == EXIT_DONE ? command->run(&arguments) : EXIT_ERROR;
    }
    g_strfreev(arguments.operands);
    g_free(arguments.format);
    g_free(arguments.jobs);
    return status;
}
