#include <signal.h>

#include "command.h"
#include "progress.h"

extern const Command report_command, figure_command, check_command, site_command, template_command;

static const Command *const commands[] = {
    &report_command, &figure_command, &check_command, &site_command, &template_command, NULL,
};

static ExitStatus
print_overview(void)
{
    g_autoptr(GString) help =
        g_string_new("perfplate turns profile data into HTML, SVG and PDF reports.\n\n"
                     "Usage:\n  perfplate COMMAND [OPTION...] ...\n\nCommands:\n");

    for (gsize i = 0; commands[i] != NULL; i++) {
        g_string_append_printf(help, "  %-9s %s\n", commands[i]->name, commands[i]->summary);
    }
    g_string_append(help, "\nExamples:\n"
                          "  perfplate report experiment/ -o report.pdf -o report.html\n"
                          "  perfplate figure heatmap gcc/ clang/ -o heatmap.svg\n"
                          "  perfplate report --help\n"
                          "  perfplate --version\n");
    return print_bytes(help->str, help->len);
}

static ExitStatus
run_named_command(char **words)
{
    const char *names[G_N_ELEMENTS(commands)] = { NULL };

    for (gsize i = 0; commands[i] != NULL; i++) {
        if (g_str_equal(commands[i]->name, words[0])) {
            return run_command(commands[i], words);
        }
        names[i] = commands[i]->name;
    }
    if (words[0][0] == '-') {
        g_autofree char *hint =
            pp_suggest(words[0], (const char *[]){ "--help", "--version", NULL });

        return report_mistake("%s is not an option before a command; %s", words[0], hint);
    }
    g_autofree char *hint = pp_suggest(words[0], names);

    return report_mistake("unknown command \"%s\"; %s", words[0], hint);
}

static ExitStatus
dispatch(char **words)
{
    if (g_strv_contains((const char *[]){ "--help", "-h", "help", NULL }, words[0])) {
        char help[] = "--help";

        return words[1] != NULL ? run_named_command((char *[]){ words[1], help, NULL })
                                : print_overview();
    }
    if (g_str_equal(words[0], "--version")) {
        g_autofree char *line = g_strdup_printf("perfplate %s\n", pp_version());

        return print_bytes(line, strlen(line));
    }
    return g_str_equal(words[0], "--complete") ? print_completions(commands, words + 1)
                                               : run_named_command(words);
}

int
main(int argc, char **argv)
{
    /* A closed pipe or a quota is an error like any other, after which files are still tidied. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    report_lack_of_memory_as_error();

    ExitStatus status =
        argc > 1 ? dispatch(argv + 1) : report_mistake("no command; see perfplate --help");

    progress_clear();
    return (int)status;
}
