/* The survey of Intel Advisor, from `advisor --report=survey --format=csv`. */
#include <string.h>

#include "base/number.h"
#include "profile/texts.h"
#include "read/delimited.h"
#include "read/reader.h"
#include "read/tally.h"

#define NAME_HEADER "Function Call Sites and Loops"
#define LOOP_MARK "[loop in "
#define PROBED_LINES 30
#define MAX_COLUMNS 1000
#define NO_ID (-1)
#define RERUN "pass the output of \"advisor --report=survey --format=csv\""

typedef struct {
    PpTally tally;
    guint width, id, name, self, module; /* columns; PP_NONE if absent */
    PpColumn **kept;                     /* per column: where a loop's cell goes, or NULL */
    GHashTable *ids;
    int last_id;
    double total;
    guint part_count;
} Survey;

static void
survey_clear(Survey *survey)
{
    pp_tally_clear(&survey->tally);
    g_free(survey->kept);
    g_hash_table_unref(survey->ids);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Survey, survey_clear)

/* In any case, and with any spaces or underscores between its words. */
static gboolean
is_header(const char *cell, const char *header)
{
    for (;; cell++, header++) {
        cell += strspn(cell, " _");
        header += strspn(header, " ");
        if (*header == '\0' || g_ascii_tolower(*cell) != g_ascii_tolower(*header)) {
            return *cell == '\0' && *header == '\0';
        }
    }
}

static guint
find_column(const PpRecords *records, const char *header)
{
    for (guint i = 0; i < records->count; i++) {
        if (is_header(records->cells[i].text, header)) {
            return i;
        }
    }
    return PP_NONE;
}

/* The separator under which a line near the top has the column of names, or '\0'. */
static char
find_separator(const PpSource *source)
{
    for (PpLine line = pp_source_lines(source);
         pp_line_next(&line) && line.place.line <= PROBED_LINES;) {
        g_autofree char *text = g_ascii_strdown(line.text, (gssize)MIN(line.length, 8192));
        const PpSource lone = { .path = source->path, .text = text, .length = strlen(text) };

        for (const char *separator = ",;\t|"; *separator != '\0' && strstr(text, "sites") != NULL;
             separator++) {
            g_auto(PpRecords) records = pp_records_open(&lone, *separator);

            if (pp_records_next(&records) && records.count > 1 &&
                find_column(&records, NAME_HEADER) != PP_NONE) {
                return *separator;
            }
        }
    }
    return '\0';
}

static gboolean
looks_like_advisor(const PpSource *source)
{
    return find_separator(source) != '\0' ||
           g_strstr_len(source->text, 200, "Intel(R) Advisor") != NULL;
}

static gboolean
read_header(Survey *survey, const PpRecords *records, GError **error)
{
    PpProfile *profile = survey->tally.profile;
    g_autoptr(GHashTable) headers = g_hash_table_new(NULL, NULL);

    survey->width = records->count;
    survey->id = find_column(records, "ID");
    survey->name = find_column(records, NAME_HEADER);
    survey->self = find_column(records, "Self Time");
    survey->module = find_column(records, "Module");
    if (survey->self == PP_NONE || survey->width > MAX_COLUMNS) {
        return pp_fail_at(error, PP_ERROR_PARSE, records->place,
                          "Advisor's header lacks the Self Time column or is damaged; " RERUN);
    }
    survey->kept = g_new0(PpColumn *, survey->width);
    for (guint i = 0; i < survey->width; i++) {
        const char *text = records->cells[i].text;
        /* Total Time counts callees too, so it is not a loop's inclusive time. */
        PpMetric metric = i == survey->self           ? PP_METRIC_EXCLUSIVE_TIME
                          : is_header(text, "GFLOPS") ? PP_METRIC_GFLOPS
                                                      : PP_METRIC_NONE;
        g_autofree char *header =
            g_strconcat(text, g_str_has_suffix(text, " Time") ? " (s)" : "", NULL);

        if (*text != '\0' && i != survey->id && i != survey->name && i != survey->module &&
            !is_header(text, "Location") && !is_header(text, "Source Location")) {
            survey->kept[i] = pp_sheet_column(&survey->tally.run->loop_values, metric,
                                              pp_profile_unused_name(profile, headers, header));
        }
    }
    return TRUE;
}

static gboolean
is_missing(const char *text)
{
    return *text == '\0' || g_ascii_strcasecmp(text, "n/a") == 0;
}

/* "0.6199s", or "< 0.0001s", which rounds to zero. */
static gboolean
parse_seconds(const char *text, double *seconds)
{
    const char *number = text + strspn(text, "< ");
    gsize length = strcspn(number, " s");
    const char *unit = number + length + strspn(number + length, " ");

    if ((*unit != '\0' && !g_str_equal(unit, "s")) || !pp_tally_parse(number, length, seconds)) {
        return FALSE;
    }
    *seconds = *text == '<' ? 0 : *seconds;
    return TRUE;
}

static void
keep_cell(PpProfile *profile, PpColumn *column, guint loop, const char *text)
{
    double number = NAN;

    if (g_str_has_suffix(column->header, " (s)") || column->metric == PP_METRIC_EXCLUSIVE_TIME
            ? parse_seconds(text, &number)
            : pp_tally_parse(text, strlen(text), &number)) {
        pp_column_set_number(column, loop, number);
    } else if (!is_missing(text)) {
        g_autoptr(GString) plain = g_string_new(text);

        g_string_replace(plain, "<b>", "", 0);
        g_string_replace(plain, "</b>", "", 0);
        pp_column_set_text(column, loop, pp_profile_intern(profile, plain->str));
    }
}

/* Cuts " at FILE:LINE" off a function's name. */
static PpLines
take_place(PpProfile *profile, char *name)
{
    char *at = g_strrstr(name, " at ");
    char *colon = at != NULL ? strrchr(at, ':') : NULL;
    guint64 line = 0;

    if (colon == NULL || !g_ascii_string_to_unsigned(colon + 1, 10, 0, G_MAXINT, &line, NULL)) {
        return (PpLines){ 0 };
    }
    *at = *colon = '\0';
    return (PpLines){ pp_profile_intern(profile, at + strlen(" at ")), (guint)line, (guint)line };
}

static int
read_id(Survey *survey, const char *text)
{
    double id = NAN;

    if (!pp_tally_parse(text, strlen(text), &id) || id > 1e9 || id != floor(id) ||
        !g_hash_table_add(survey->ids, GINT_TO_POINTER((int)id))) {
        return NO_ID;
    }
    survey->last_id = MAX(survey->last_id, (int)id);
    return (int)id;
}

static void
add_loop(Survey *survey, const PpRecords *records, const char *title)
{
    PpTally *tally = &survey->tally;
    g_autofree char *name =
        g_strndup(title, strlen(title) - (g_str_has_suffix(title, "]") ? 1 : 0));
    PpLoop loop = { .lines = take_place(tally->profile, name), .parent = PP_NONE };

    loop.id = read_id(survey, pp_records_text(records, survey->id));
    loop.function = pp_tally_function(tally, pp_records_text(records, survey->module), name);

    guint index = pp_run_add_loop(tally->run, loop);

    for (guint i = 0; i < survey->width; i++) {
        if (survey->kept[i] != NULL) {
            keep_cell(tally->profile, survey->kept[i], index, pp_records_text(records, i));
        }
    }
}

/* With --show-functions, a function's row holds its time outside its loops. */
static void
add_function(Survey *survey, const PpRecords *records, double seconds)
{
    PpTally *tally = &survey->tally;
    guint function = pp_tally_function(tally, pp_records_text(records, survey->module),
                                       pp_records_text(records, survey->name));

    tally->run->listing = PP_LISTING_FUNCTIONS;
    pp_tally_add(pp_tally_column(tally, PP_METRIC_EXCLUSIVE_TIME, "Self Time (s)"), function,
                 seconds);
}

static gboolean
has_right_width(const Survey *survey, const PpRecords *records)
{
    guint count = records->count;

    while (count > survey->width && records->cells[count - 1].length == 0) {
        count--;
    }
    return count == survey->width && !records->is_unclosed;
}

static gboolean
read_row(Survey *survey, const PpRecords *records, GError **error)
{
    const char *name = pp_records_text(records, survey->name);
    const char *self = pp_records_text(records, survey->self);
    double seconds = NAN;

    if (!records->is_unclosed &&
        (*name == '\0' || is_header(name, "Total") || (records->count == 1 && *name != '['))) {
        survey->tally.input->skipped_lines++;
        return TRUE;
    }
    if (!has_right_width(survey, records)) {
        return pp_fail_at(
            error, PP_ERROR_PARSE, records->place,
            "the row is cut short or does not have the header's %u cells; export the survey again",
            survey->width);
    }
    if (!is_missing(self) && !parse_seconds(self, &seconds)) {
        return pp_fail_at(error, PP_ERROR_PARSE, records->place,
                          "the Self Time \"%.40s\" is not a time such as 0.6199s; pass one survey "
                          "per file, as Advisor wrote it",
                          self);
    }
    /* The body, peel or remainder of the loop above, whose time holds it. */
    if (g_str_has_prefix(name, "[child]")) {
        survey->part_count++;
        return TRUE;
    }
    if (g_str_has_prefix(name, LOOP_MARK)) {
        add_loop(survey, records, name + strlen(LOOP_MARK));
    } else {
        add_function(survey, records, seconds);
    }
    survey->total += pp_or(seconds, 0);
    return TRUE;
}

static void
number_loops(Survey *survey)
{
    const PpRun *run = survey->tally.run;
    int first = survey->last_id + 1;

    for (guint i = 0; i < run->loops->len; i++) {
        PpLoop *loop = pp_run_loop(run, i);

        loop->id = loop->id == NO_ID ? ++survey->last_id : loop->id;
    }
    if (survey->last_id >= first) {
        pp_tally_note(
            &survey->tally,
            "Loop ids from %d up are not Advisor's: it gave those loops none of their own.", first);
    }
}

/* Advisor has empty columns as titles over groups of others. */
static void
drop_empty_columns(PpSheet *sheet)
{
    for (guint i = sheet->columns->len; i > 0; i--) {
        const PpColumn *column = sheet->columns->pdata[i - 1];

        if (column->metric == PP_METRIC_NONE && column->numbers->len + column->texts->len == 0) {
            g_ptr_array_remove_index(sheet->columns, i - 1);
        }
    }
}

static void
describe_run(Survey *survey)
{
    const PpTally *tally = &survey->tally;
    PpRun *run = tally->run;

    run->clock = run->facts[PP_FACT_PROFILER] = pp_profile_intern(tally->profile, "Intel Advisor");
    run->profiled_time = round(survey->total * 1e6) / 1e6;
    run->resolution = 0.0001;
    pp_tally_note(tally, run->listing == PP_LISTING_LOOPS
                             ? "The total is the time in the loops that Advisor lists, summed over "
                               "threads; it is not the program's run time."
                             : "Advisor's times are summed over threads, so their total is not the "
                               "program's run time.");
    if (survey->part_count > 0) {
        pp_tally_note(tally,
                      "Rows for the body, peel, remainder or versions of a loop (%s) are counted "
                      "in that loop.",
                      pp_count(survey->part_count, "row").text);
    }
    number_loops(survey);
    drop_empty_columns(&run->loop_values);
}

static gboolean
read_advisor(PpProfile *profile, PpSource *source, GError **error)
{
    pp_tally_tidy(source);

    char separator = find_separator(source);

    if (separator == '\0') {
        return pp_fail_at(error, PP_ERROR_PARSE, (PpPlace){ source->path, 1 },
                          "is Advisor's output, but has no CSV column \"" NAME_HEADER "\"; " RERUN);
    }
    g_auto(PpRecords) records = pp_records_open(source, separator);
    g_auto(Survey) survey = { .ids = g_hash_table_new(NULL, NULL) };
    PpPlace place = { source->path, 1 };

    if (!pp_tally_start(&survey.tally, profile, "Intel Advisor survey", place, error)) {
        return FALSE;
    }
    survey.tally.run->listing = PP_LISTING_LOOPS;
    while (pp_records_next(&records)) {
        if (survey.kept != NULL ? !read_row(&survey, &records, error)
                                : find_column(&records, NAME_HEADER) != PP_NONE &&
                                      !read_header(&survey, &records, error)) {
            return FALSE;
        }
    }
    if (survey.total == 0) {
        return pp_fail_at(error, PP_ERROR_NO_DATA, place,
                          "Advisor's survey holds no time; collect it on a longer run");
    }
    describe_run(&survey);
    return TRUE;
}

const PpReader pp_advisor_reader = {
    .name = "advisor",
    .probe = looks_like_advisor,
    .read = read_advisor,
};
