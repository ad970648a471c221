/* The commands that read inputs into one report: report, figure and check. */
#include <unistd.h>

#include "command.h"
#include "progress.h"

static gboolean
writes_to_stdout(const Arguments *arguments)
{
    return arguments->outputs->len == 0 ||
           g_ptr_array_find_with_equal_func(arguments->outputs, "-", g_str_equal, NULL);
}

static ExitStatus
check_format(const Arguments *arguments)
{
    const char *format = arguments->format;
    PpError *error = NULL;

    if (format == NULL) {
        return arguments->outputs->len > 0 && writes_to_stdout(arguments)
                   ? report_mistake("-o - does not say which format; add one, as in --format json")
                   : EXIT_DONE;
    }
    if (!writes_to_stdout(arguments)) {
        return report_mistake("--format is for standard output; use -o -, or leave the format to "
                              "the file's extension");
    }
    if (isatty(STDOUT_FILENO) &&
        (g_ascii_strcasecmp(format, "pdf") == 0 || g_ascii_strcasecmp(format, "png") == 0)) {
        return report_mistake("a terminal cannot show %s; name a file, as in -o report.%s", format,
                              format);
    }
    return pp_format_check("-", format, &error) ? EXIT_DONE : report_error(error);
}

static ExitStatus
check_outputs(const Arguments *arguments)
{
    PpError *error = NULL;

    if (check_format(arguments) != EXIT_DONE) {
        return EXIT_ERROR;
    }
    for (guint i = 0; i < arguments->outputs->len; i++) {
        const char *path = arguments->outputs->pdata[i];

        if (!g_str_equal(path, "-") && !pp_format_check(path, NULL, &error)) {
            return report_error(error);
        }
    }
    return EXIT_DONE;
}

/* Nothing is written or printed unless all of it can be made. */
static ExitStatus
write_outputs(PpReport *report, const Arguments *arguments)
{
    const char *format = arguments->format != NULL ? arguments->format : "txt";
    g_autofree const char **files = g_new0(const char *, arguments->outputs->len + 1);
    g_autofree char *printed = NULL;
    size_t size = 0;
    PpError *error = NULL;

    for (guint i = 0, count = 0; i < arguments->outputs->len; i++) {
        if (!g_str_equal(arguments->outputs->pdata[i], "-")) {
            files[count++] = arguments->outputs->pdata[i];
        }
    }
    progress_show("Writing");
    if (writes_to_stdout(arguments)) {
        printed = pp_report_render(report, format, &size, &error);
    }
    if (error != NULL || !pp_report_write_all(report, files, &error)) {
        return report_error(error);
    }
    report_warning(pp_report_warning(report));
    return printed != NULL ? print_bytes(printed, size) : EXIT_DONE;
}

/* `check` states its verdict even when its report goes to files. */
static ExitStatus
print_verdict(const PpReport *report, const Arguments *arguments)
{
    g_autofree char *line = g_strconcat(pp_report_headline(report), "\n", NULL);

    if (!writes_to_stdout(arguments) && print_bytes(line, strlen(line)) != EXIT_DONE) {
        return EXIT_ERROR;
    }
    return pp_report_has_slowdown(report) ? EXIT_SLOWDOWN : EXIT_DONE;
}

static ExitStatus
make_report(const Arguments *arguments, char **inputs)
{
    g_autoptr(PpProfile) profile = pp_profile_new();
    guint count = g_strv_length(inputs);
    PpError *error = NULL;

    if (count == 0) {
        return report_mistake(
            "no input; name a profile, a ONE View folder, or - for standard input");
    }
    if (check_outputs(arguments) != EXIT_DONE) {
        return EXIT_ERROR;
    }
    for (guint i = 0; i < count; i++) {
        /* The line would get in the way of someone who pastes a table. */
        if (g_str_equal(inputs[i], "-") && isatty(STDIN_FILENO)) {
            progress_clear();
        } else {
            progress_show("Reading input %u of %u", i + 1, count);
        }
        if (!pp_profile_read(profile, inputs[i], arguments->options, &error)) {
            return report_error(error);
        }
    }
    progress_show("Analysing");

    g_autoptr(PpReport) report = pp_report_new(profile, arguments->options, &error);

    if (report == NULL) {
        return report_error(error);
    }
    ExitStatus status = write_outputs(report, arguments);

    return status == EXIT_DONE && arguments->has_threshold ? print_verdict(report, arguments)
                                                           : status;
}

static ExitStatus
run_report(Arguments *arguments)
{
    return make_report(arguments, arguments->operands);
}

static ExitStatus
run_figure(Arguments *arguments)
{
    PpError *error = NULL;

    if (arguments->operand_count == 0) {
        return report_mistake("no figure is named; see perfplate figure --help");
    }
    if (!pp_options_set(arguments->options, "figure", arguments->operands[0], &error)) {
        return report_error(error);
    }
    return make_report(arguments, arguments->operands + 1);
}

static ExitStatus
run_check(Arguments *arguments)
{
    if (arguments->operand_count != 2) {
        return report_mistake("check takes two inputs; name the baseline and then the candidate");
    }
    if (!arguments->has_threshold) {
        arguments->has_threshold = pp_options_set(arguments->options, "max-slowdown", "5", NULL);
    }
    return make_report(arguments, arguments->operands);
}

const Command report_command = {
    .name = "report",
    .operands = "INPUT...",
    .summary = "Write a report of one profile, or compare several.",
    .examples = "Each -o picks its format by its extension. Without one, a summary is printed.\n\n"
                "Examples:\n"
                "  perfplate report loops.txt -o report.pdf -o report.html\n"
                "  perfplate report experiment/ -t ticket -o ticket.pdf\n"
                "  perfplate report gcc/ clang/ -t slides --theme dark -o deck.pdf",
    .options = TAKES_OUTPUT | TAKES_FORMAT | TAKES_TEMPLATE | TAKES_DRAWING | TAKES_DATA,
    .run = run_report,
};

const Command figure_command = {
    .name = "figure",
    .operands = "KIND INPUT... -o FILE",
    .summary = "Draw one figure, cropped to its content.",
    .examples =
        "Kinds for one run: coverage, nest, balance, vectorization, gains, categories.\n"
        "Kinds for several: heatmap, builds, change, scaling.\n\n"
        "Examples:\n"
        "  perfplate figure coverage loops.txt --of loops --top 15 -o coverage.png\n"
        "  perfplate figure nest experiment/ --only solve -o nest.svg\n"
        "  perfplate figure heatmap gcc/ clang/ --size ieee-column --theme print -o fig.pdf",
    .options = TAKES_OUTPUT | TAKES_FORMAT | TAKES_FIGURE | TAKES_DRAWING | TAKES_DATA,
    .operand_choice = pp_figure_kind_name,
    .run = run_figure,
};

const Command check_command = {
    .name = "check",
    .operands = "BASELINE CANDIDATE",
    .summary = "Exit with 1 if the candidate is slower than the baseline.",
    .examples = "It is slower if its total grew by more than --max-slowdown, or if a function did\n"
                "and lost 1 % of the baseline's total or more. Inputs that cannot be compared exit "
                "with 2.\n\n"
                "Examples:\n"
                "  perfplate check baseline.json experiment/\n"
                "  perfplate check old.txt new.txt --max-slowdown 10 -o summary.md",
    .options =
        TAKES_OUTPUT | TAKES_FORMAT | TAKES_TEMPLATE | TAKES_THRESHOLD | TAKES_DRAWING | TAKES_DATA,
    .run = run_check,
};
