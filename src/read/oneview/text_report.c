#include "read/oneview/text_report.h"

#include "read/oneview/summary.h"
#include "read/table/roster.h"
#include "read/table/text.h"

/* The program's own output and MAQAO's progress come before the report. */
#define MAX_BYTES_BEFORE ((gsize)4 << 20)

#define TOP_ROWS 10U

/* Titles stand in boxes, whose every line starts with a plus. */
static gboolean
is_in_box(const PpLine *line)
{
    gsize indent = strspn(line->text, " \t");

    return indent < line->length && line->text[indent] == '+';
}

/* The lines between the box with this title and the next box. Their `rest` is NULL without one. */
static PpLine
find_section(const PpSource *source, const char *title)
{
    PpLine line = pp_source_lines(source);
    PpLine section = { 0 };

    line.end = line.rest + MIN(source->length, MAX_BYTES_BEFORE);
    while (section.rest == NULL && pp_line_next(&line)) {
        if (is_in_box(&line) && memmem(line.text, line.length, title, strlen(title)) != NULL) {
            section = line;
        }
    }
    while (pp_line_next(&line) && is_in_box(&line)) {
        section = line;
    }
    while (pp_line_next(&line)) {
        if (is_in_box(&line)) {
            section.end = line.text;
            break;
        }
    }
    return section;
}

static gboolean
probe_text_report(const PpSource *source)
{
    return find_section(source, "Experiment Summary").rest != NULL;
}

/* Lines of "Key:<tabs>value". A key without a value heads the indented lines after it. */
static void
read_pairs(PpSummary summary, PpLine line, void (*add)(PpSummary, const char *, char *))
{
    g_autoptr(GString) group = g_string_new(NULL);

    while (pp_line_next(&line)) {
        g_autofree char *key = g_strndup(line.text, line.length);
        char *value = strchr(key, ':');

        if (value == NULL) {
            continue;
        }
        *value++ = '\0';
        g_strstrip(key);
        if (*g_strstrip(value) == '\0') {
            g_string_printf(group, "%.80s - ", g_str_has_prefix(key, "If ") ? key + 3 : key);
        }
        gboolean is_in_group =
            g_str_equal(key, "Potential Speedup") || g_str_has_prefix(key, "Nb Loops");
        g_autofree char *name = g_strconcat(is_in_group ? group->str : "", key, NULL);

        add(summary, name, value);
    }
}

static void
read_categories(PpSummary summary, PpLine section)
{
    g_auto(PpRecords) names = pp_records_at(section, '|');

    pp_records_next(&names);

    g_auto(PpRecords) shares = pp_records_at(names.line, '|');

    pp_records_next(&shares);
    for (guint i = 1; i < MIN(names.count, shares.count); i++) {
        pp_summary_add_category(summary, names.cells[i].text,
                                pp_summary_number(shares.cells[i].text));
    }
}

/* The one function of the loop's module that is large enough to hold it, or PP_NONE. */
static guint
deduce_function(const PpRun *run, guint listed, guint loop)
{
    const char *module = pp_run_function(run, pp_run_loop(run, loop)->function)->module;
    double least = pp_sheet_number(&run->loop_values, PP_METRIC_EXCLUSIVE_PCT, loop) - 0.01;
    double unlisted = 100;
    double smallest = 100;
    guint holder = PP_NONE;
    guint holders = 0;

    for (guint i = 0; i < listed; i++) {
        double share = pp_sheet_number(&run->function_values, PP_METRIC_INCLUSIVE_PCT, i);

        if (share >= least && pp_run_function(run, i)->module == module) {
            holder = i;
            holders++;
        }
        unlisted -= share;
        smallest = fmin(smallest, share);
    }
    return holders == 1 && fmin(unlisted, smallest) < least ? holder : PP_NONE;
}

/* The report names no loop's function. The functions after the listed ones stand in for them. */
static void
place_loops(PpBuilder *builder, guint listed)
{
    PpRun *run = pp_builder_run(builder, 0);
    guint needed = listed;

    for (guint i = 0; i < run->loops->len; i++) {
        guint function = listed <= TOP_ROWS ? deduce_function(run, listed, i) : PP_NONE;
        PpLoop *loop = pp_run_loop(run, i);

        loop->function = function != PP_NONE ? function : loop->function;
        needed = MAX(needed, loop->function + 1);
    }
    g_array_set_size(run->functions, needed);
    pp_builder_note(builder, "The text report lists at most ten functions and ten loops.");
    if (needed > listed) {
        pp_builder_note(builder, "It does not say which function holds a loop, so a loop that "
                                 "could be in several is under " PP_UNNAMED_FUNCTION ".");
    }
}

static gboolean
read_text_report(PpProfile *profile, PpSource *source, GError **error)
{
    g_autoptr(PpBuilder) builder = pp_builder_new(profile);
    PpLine functions = find_section(source, "Top 10 Functions");
    PpLine loops = find_section(source, "Top 10 Loops");
    PpPlace place = find_section(source, "Experiment Summary").place;

    pp_builder_input(builder)->format = pp_profile_intern(profile, "MAQAO ONE View text report");
    if (functions.rest == NULL) {
        return pp_fail_at(error, PP_ERROR_PARSE, place,
                          "the report ends before its Top 10 Functions; capture all of its output");
    }
    if (!pp_table_read(builder, functions, error)) {
        return FALSE;
    }
    PpSummary summary = { profile, pp_builder_run(builder, 0) };
    guint listed = summary.run->functions->len;

    if (loops.rest != NULL && !pp_table_read(builder, loops, error)) {
        return FALSE;
    }
    place_loops(builder, listed);
    summary.run->clock = pp_profile_intern(profile, PP_ONEVIEW_CLOCK);
    read_pairs(summary, find_section(source, "Experiment Summary"), pp_summary_add_fact);
    read_pairs(summary, find_section(source, "Global Metrics"), pp_summary_add_metric);
    read_categories(summary, find_section(source, "Categorization"));
    return pp_builder_finish(builder, place, error);
}

const PpReader pp_text_report_reader = {
    .name = "text-report",
    .probe = probe_text_report,
    .read = read_text_report,
};
