/* The commands that read inputs into one report: report, figure and check. */
#include "command.h"
#include "progress.h"

static ExitStatus
check_outputs(const Arguments *arguments)
{
    gboolean uses_format = arguments->outputs->len == 0;
    PpError *error = NULL;

    if (arguments->format != NULL && !pp_format_check("-", arguments->format, &error)) {
        return report_error(error);
    }
    for (guint i = 0; i < arguments->outputs->len; i++) {
        const char *path = arguments->outputs->pdata[i];

        if (g_str_equal(path, "-") && arguments->format == NULL) {
            return report_mistake("-o - does not say which format; add one, as in --format json");
        }
        uses_format |= g_str_equal(path, "-");
        if (!g_str_equal(path, "-") && !pp_format_check(path, NULL, &error)) {
            return report_error(error);
        }
    }
    return arguments->format == NULL || uses_format
               ? EXIT_DONE
               : report_mistake("--format is for -o -; a file's format is its extension");
}

static ExitStatus
print_report(PpReport *report, const char *format)
{
    PpError *error = NULL;
    size_t size;
    g_autofree char *bytes = pp_report_render(report, format, &size, &error);

    return bytes != NULL ? print_bytes(bytes, size) : report_error(error);
}

static ExitStatus
write_outputs(PpReport *report, const Arguments *arguments)
{
    PpError *error = NULL;

    if (arguments->outputs->len == 0) {
        return print_report(report, arguments->format != NULL ? arguments->format : "txt");
    }
    for (guint i = 0; i < arguments->outputs->len; i++) {
        const char *path = arguments->outputs->pdata[i];

        progress_show("Writing output %u of %u", i + 1, arguments->outputs->len);
        if (g_str_equal(path, "-")) {
            if (print_report(report, arguments->format) != EXIT_DONE) {
                return EXIT_ERROR;
            }
        } else if (!pp_report_write(report, path, NULL, &error)) {
            return report_error(error);
        }
    }
    report_warning(pp_report_warning(report));
    return EXIT_DONE;
}

/* `check` states its verdict even when its report goes to files. */
static ExitStatus
print_verdict(const PpReport *report, const Arguments *arguments)
{
    g_autofree char *line = g_strconcat(pp_report_headline(report), "\n", NULL);
    gboolean is_printed = arguments->outputs->len == 0 || arguments->format != NULL;

    if (!is_printed && print_bytes(line, strlen(line)) != EXIT_DONE) {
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
        if (!g_str_equal(inputs[i], "-")) {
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
    .run = run_figure,
};

const Command check_command = {
    .name = "check",
    .operands = "BASELINE CANDIDATE",
    .summary = "Exit with 1 if the candidate is slower than the baseline.",
    .examples = "Examples:\n"
                "  perfplate check baseline.json experiment/\n"
                "  perfplate check old.txt new.txt --max-slowdown 10 -o summary.md",
    .options =
        TAKES_OUTPUT | TAKES_FORMAT | TAKES_TEMPLATE | TAKES_THRESHOLD | TAKES_DRAWING | TAKES_DATA,
    .run = run_check,
};
