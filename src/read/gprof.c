/* The flat profile of gprof, in the GNU or the BSD layout. */
#include <string.h>

#include "base/number.h"
#include "read/reader.h"
#include "read/tally.h"

#define PROBED_LINES 30
#define PROBED_BYTES 16384
#define HEADING_WORDS 7
#define DIGITS "0123456789"

typedef struct {
    double pct, cumulative, self, calls, self_per_call, total_per_call;
    char *name; /* in the line's copy */
} Row;

typedef struct {
    PpTally tally;
    char **heading; /* time seconds seconds calls ms/call ms/call name */
    double scale;   /* of the table's amounts */
    double pct_sum, cumulative;
    gboolean has_own_cost;
} Table;

static void
table_clear(Table *table)
{
    pp_tally_clear(&table->tally);
    g_strfreev(table->heading);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Table, table_clear)

/* The words of the table's heading, or NULL. They are translated, but keep their shape. */
static char **
read_heading(const PpLine *line)
{
    if (line->length > 200 || memchr(line->text, '/', line->length) == NULL) {
        return NULL;
    }
    g_autofree char *text = g_strndup(line->text, line->length);
    g_autoptr(GPtrArray) words = g_ptr_array_new();
    char *rest = NULL;

    for (char *word = strtok_r(text, " \t", &rest); word != NULL;
         word = strtok_r(NULL, " \t", &rest)) {
        g_ptr_array_add(words, word);
    }
    if (words->len != HEADING_WORDS || strchr(words->pdata[4], '/') == NULL ||
        strlen(words->pdata[4]) < 4 || !g_str_equal(words->pdata[4], words->pdata[5]) ||
        !g_str_equal(words->pdata[1], words->pdata[2])) {
        return NULL;
    }
    g_ptr_array_add(words, NULL);
    return g_strdupv((char **)words->pdata);
}

static gboolean
looks_like_gprof(const PpSource *source)
{
    for (PpLine line = pp_source_lines(source);
         pp_line_next(&line) && line.place.line <= PROBED_LINES;) {
        g_auto(GStrv) heading = read_heading(&line);

        if (heading != NULL || pp_starts_with(line.text, "Flat profile:") ||
            pp_starts_with(line.text, "call graph profile:")) {
            return TRUE;
        }
    }
    return g_strstr_len(source->text, PROBED_BYTES, "granularity: each sample hit covers") != NULL;
}

static gboolean
take_number(char **rest, double *value)
{
    char *word = *rest + strspn(*rest, " \t");
    gsize length = strcspn(word, " \t");

    *rest = word + length;
    return pp_tally_parse(word, length, value);
}

static void
drop_ending(char *name, const char *opening, const char *inside, const char *closing)
{
    char *start = g_strrstr(name, opening);
    const char *rest = start != NULL ? start + strlen(opening) : "";

    if (start != NULL && strspn(rest, inside) > 0 &&
        g_str_equal(rest + strspn(rest, inside), closing)) {
        *start = '\0';
    }
}

/* The BSD layout adds the index of the call graph, and -l adds "(file.c:12 @ 401136)". */
static void
drop_annotations(char *name)
{
    char *place = g_strrstr(name, " (");

    if (place != NULL && strstr(place, " @ ") != NULL) {
        *place = '\0';
    }
    drop_ending(name, " [", DIGITS, "]");
    drop_ending(name, " (", DIGITS, ")");
    drop_ending(name, " <cycle ", DIGITS, ">");
    g_strchomp(name);
}

static gboolean
parse_row(char *text, Row *row)
{
    if (!take_number(&text, &row->pct) || !take_number(&text, &row->cumulative) ||
        !take_number(&text, &row->self)) {
        return FALSE;
    }
    row->name = text;
    row->calls = row->self_per_call = row->total_per_call = NAN;
    /* Code built without -pg has no calls. */
    if (g_ascii_isdigit(text[strspn(text, " \t")])) {
        if (!take_number(&text, &row->calls) || !take_number(&text, &row->self_per_call) ||
            !take_number(&text, &row->total_per_call)) {
            return FALSE;
        }
        row->name = text;
    }
    drop_annotations(g_strstrip(row->name));
    return row->name[0] != '\0';
}

static void
add_per_call(const Table *table, guint function, const char *kind, double value)
{
    gboolean is_bare = table->heading[4][0] == '/';
    g_autofree char *header =
        g_strconcat(kind, is_bare ? table->heading[1] : "", table->heading[4], NULL);

    pp_column_set_number(pp_tally_column(&table->tally, PP_METRIC_NONE, header), function,
                         value * table->scale);
}

static void
add_row(Table *table, const Row *row)
{
    static const char *const own_cost[] = {
        "mcount", "_mcount", "__mcount_internal", "_mcount_private", "_moncount", "__fentry__", NULL
    };
    PpTally *tally = &table->tally;
    guint known = tally->run->functions->len;
    guint function = pp_tally_function(tally, "", row->name);
    g_autofree char *self_header = g_strconcat("Self ", table->heading[1], NULL);

    pp_tally_add(pp_tally_column(tally, PP_METRIC_INCLUSIVE_PCT, "% time"), function, row->pct);
    pp_tally_add(pp_tally_column(tally, PP_METRIC_INCLUSIVE_TIME, self_header), function,
                 row->self * table->scale);
    if (!isnan(row->calls)) {
        pp_tally_add(pp_tally_column(tally, PP_METRIC_CALLS, "Calls"), function, row->calls);
        /* Averages of several rows do not add up. */
        add_per_call(table, function, "Self ", function < known ? NAN : row->self_per_call);
        add_per_call(table, function, "Total ", function < known ? NAN : row->total_per_call);
    }
    table->pct_sum += row->pct;
    table->cumulative = MAX(table->cumulative, row->cumulative * table->scale);
    table->has_own_cost |= row->self > 0 && g_strv_contains(own_cost, row->name);
}

/* The table ends at a form feed, or at prose after an empty line. */
static void
read_rows(Table *table, PpLine line)
{
    gboolean follows_gap = FALSE;

    while (pp_line_next(&line) && memchr(line.text, '\f', line.length) == NULL) {
        g_autofree char *text = g_strstrip(g_strndup(line.text, line.length));
        gboolean is_empty = *text == '\0';
        Row row;

        if (parse_row(text, &row)) {
            add_row(table, &row);
        } else if (table->tally.run->functions->len == 0 &&
                   (g_str_has_prefix(text, "(K)") || g_str_has_prefix(text, "(M)"))) {
            table->scale = text[1] == 'K' ? 1e3 : 1e6;
        } else if (!is_empty && follows_gap && !g_ascii_isdigit(*text)) {
            return;
        } else if (!is_empty) {
            table->tally.input->skipped_lines++;
        }
        follows_gap = is_empty;
    }
}

static void
describe_run(const Table *table)
{
    const PpTally *tally = &table->tally;
    PpRun *run = tally->run;
    const char *unit = table->heading[1];
    /* "secondes", "Sekunden", "segundos"; a counter's name is not translated. */
    gboolean is_seconds = g_ascii_strncasecmp(unit, "se", 2) == 0 || !g_str_is_ascii(unit);

    run->unit = is_seconds ? NULL : pp_profile_intern(tally->profile, unit);
    run->clock = run->facts[PP_FACT_PROFILER] = pp_profile_intern(tally->profile, "gprof");
    run->resolution = 0.01;
    /* The last cumulative value is the total only if the table is whole. */
    run->profiled_time = table->pct_sum >= 99 ? table->cumulative : NAN;
    pp_tally_note(tally,
                  "gprof does not see time in shared libraries or the kernel, and in an optimised "
                  "build it may charge a function's time to its neighbour in the executable.");
    if (table->has_own_cost) {
        pp_tally_note(tally,
                      "The time in mcount and its like is gprof's own cost, not the program's.");
    }
    if (table->pct_sum >= 100.5) {
        pp_tally_note(tally, "The percentages are gprof's own, and add up to %s.",
                      pp_percent(table->pct_sum).text);
    }
}

static gboolean
read_gprof(PpProfile *profile, PpSource *source, GError **error)
{
    pp_tally_tidy(source);

    g_auto(Table) table = { .scale = 1 };
    PpLine line = pp_source_lines(source);

    while (table.heading == NULL && pp_line_next(&line)) {
        table.heading = read_heading(&line);
    }
    if (table.heading == NULL) {
        return pp_fail_at(error, PP_ERROR_PARSE, (PpPlace){ source->path, 1 },
                          "is gprof's output without the table of a flat profile; pass that of "
                          "\"gprof -p PROGRAM gmon.out\"");
    }
    if (!pp_tally_start(&table.tally, profile, "gprof flat profile", line.place, error)) {
        return FALSE;
    }
    read_rows(&table, line);
    if (table.cumulative == 0) {
        return pp_fail_at(
            error, PP_ERROR_NO_DATA, line.place,
            "gprof accumulated no time; profile a longer run, in code built and linked with -pg");
    }
    for (PpLine rest = line; pp_line_next(&rest);) {
        if (pp_starts_with(rest.text, "Flat profile:")) {
            return pp_fail_at(error, PP_ERROR_PARSE, rest.place,
                              "a second flat profile starts here; pass each as a file of its own");
        }
    }
    pp_tally_note_cut(&table.tally, source, table.pct_sum);
    describe_run(&table);
    return TRUE;
}

const PpReader pp_gprof_reader = {
    .name = "gprof",
    .probe = looks_like_gprof,
    .read = read_gprof,
};
