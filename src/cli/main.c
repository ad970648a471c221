#include <signal.h>

#include "command.h"
#include "progress.h"

extern const Command report_command, figure_command, check_command, site_command, template_command;

static const Command *const commands[] = {
    &report_command, &figure_command, &check_command, &site_command, &template_command,
};

static ExitStatus
print_overview(void)
{
    g_autoptr(GString) help =
        g_string_new("perfplate turns profile data into HTML, SVG and PDF reports.\n\n"
                     "Usage:\n  perfplate COMMAND [OPTION...] ...\n\nCommands:\n");

    for (gsize i = 0; i < G_N_ELEMENTS(commands); i++) {
        g_string_append_printf(help, "  %-9s %s\n", commands[i]->name, commands[i]->summary);
    }
    g_string_append(help, "\nExamples:\n"
                          "  perfplate report experiment/ -o report.pdf -o report.html\n"
                          "  perfplate figure heatmap gcc/ clang/ -o heatmap.svg\n"
                          "  perfplate report --help\n");
    return print_bytes(help->str, help->len);
}

static ExitStatus
dispatch(char **words)
{
    const char *names[G_N_ELEMENTS(commands) + 1] = { NULL };

    for (gsize i = 0; i < G_N_ELEMENTS(commands); i++) {
        if (g_str_equal(commands[i]->name, words[0])) {
            return run_command(commands[i], words);
        }
        names[i] = commands[i]->name;
    }
    if (g_str_equal(words[0], "--help") || g_str_equal(words[0], "-h") ||
        g_str_equal(words[0], "help")) {
        return print_overview();
    }
    if (g_str_equal(words[0], "--version")) {
        g_autofree char *line = g_strdup_printf("perfplate %s\n", pp_version());

        return print_bytes(line, strlen(line));
    }
    g_autofree char *hint = pp_suggest(words[0], names);

    return report_mistake("unknown command \"%s\"; %s", words[0], hint);
}

int
main(int argc, char **argv)
{
    /* A closed pipe or a quota is an error like any other, after which files are still tidied. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);

    ExitStatus status =
        argc > 1 ? dispatch(argv + 1) : report_mistake("no command; see perfplate --help");

    progress_clear();
    return (int)status;
}
