#include "read/table/text.h"

#include "base/number.h"
#include "read/table/preview.h"
#include "read/table/resolve.h"
#include "read/table/review.h"

#define LINES_PER_DISCARD 32768

/* The words of a page around its table, which nobody would miss. */
static gboolean
is_page_furniture(const char *text)
{
    static const char *const starts[] = {
        "OV - ",
        "ONEVIEW",
        "Report Configuration",
        "Functions and Loops",
        "Loops Index",
        "▶Filters",
        "▼Filters",
        "▼Colum",
        "▶Colum",
        "?Filters", /* in a code page without the arrows */
        "?Colum",
        "sep=",
        "```",
    };

    for (gsize i = 0; i < G_N_ELEMENTS(starts); i++) {
        if (g_str_has_prefix(text, starts[i])) {
            return TRUE;
        }
    }
    return FALSE;
}

typedef struct {
    PpBuilder *builder;
    const PpLayout *layout;
    PpRecords records;
    const char *first_header;
    gboolean is_framed; /* by pipes */
    gboolean has_page_title;
    gboolean is_tree;
    guint tree_width; /* the columns that every row of a tree fills */
    gsize last_row_line;
    PpSource *spent; /* if set, the rows that have been read are discarded from it */
} Reading;

static const char *
first_text(PpCells row)
{
    for (guint i = 0; i < row.count; i++) {
        if (row.cells[i].length > 0) {
            return row.cells[i].text;
        }
    }
    return "";
}

static void
skip_record(Reading *reading, const PpRecords *records)
{
    pp_builder_input(reading->builder)->skipped_lines +=
        !is_page_furniture(first_text(pp_cells_of(records)));
}

static void
skip_lines_above(Reading *reading, PpLine lines, const PpFoundHeader *header)
{
    lines.end = header->before.rest;

    g_auto(PpRecords) records = pp_records_at(lines, header->separator);

    while (pp_records_next(&records)) {
        reading->has_page_title |= g_str_has_prefix(records.cells[0].text, "OV - ");
        skip_record(reading, &records);
    }
}

/* A copied tree lacks the empty cells at the end of its rows. Before runs had labels, its loops
 * had only times. */
static guint
find_tree_width(const PpLayout *layout)
{
    guint width = 0;

    for (guint i = 0; i < layout->width; i++) {
        const PpHeader *header = &layout->headers[i];
        gboolean is_spread =
            header->metric >= PP_METRIC_THREADS && header->metric <= PP_METRIC_DEVIATION_TIME;

        if (pp_metric_is_weight(header->metric) || (is_spread && header->label != NULL)) {
            width = i + 1;
        }
    }
    return width;
}

/* A browser copies a cell of several categories as several lines. */
static gboolean
continues_categories(const char *line)
{
    const char *name = line + (*line == ' ');
    gsize length = strcspn(name, " \t\n");

    return length > 0 && pp_starts_with(name + length, " (%): ");
}

static gboolean
is_outside_table(const Reading *reading)
{
    const PpRecords *records = &reading->records;
    const char *first = first_text(pp_cells_of(records));

    if (reading->is_framed && records->is_framed) {
        return g_str_equal(first, reading->first_header) &&
               !pp_cells_have_number(pp_cells_of(records));
    }
    guint width = pp_cells_width(pp_cells_of(records));

    if (width > 0 && records->cells[width - 1].text == first) {
        gboolean is_start_of_row = pp_cells_have_number(pp_cells_of(records)) ||
                                   pp_entry_is_of_tree(first) ||
                                   (records->is_unclosed && first[0] == '"');

        return !is_start_of_row || is_page_furniture(first);
    }
    return (first[0] == '#' && width < reading->layout->width) ||
           (g_str_equal(first, reading->first_header) &&
            !pp_cells_have_number(pp_cells_of(records)));
}

static gboolean
fail_cut_short(PpPlace place, GError **error)
{
    return pp_fail_at(error, PP_ERROR_PARSE, place,
                      "the table is cut short in this row; copy or export all of it again");
}

static gboolean
check_width(const Reading *reading, GError **error)
{
    const PpRecords *records = &reading->records;
    guint wanted = reading->layout->width;
    guint least = reading->is_tree && !records->is_framed ? reading->tree_width : wanted;
    guint filled = pp_cells_width(pp_cells_of(records));
    gboolean is_last = records->line.rest == records->line.end;

    if (is_last && (records->count < least || records->is_unclosed) &&
        records->line.end[-1] != '\n') {
        return fail_cut_short(records->place, error);
    }
    if (records->count < least || filled > wanted) {
        return pp_fail_at(error, PP_ERROR_PARSE, records->place,
                          "the row has %s, but the header calls for %u; %s",
                          pp_count(filled > wanted ? filled : records->count, "cell").text, wanted,
                          filled > wanted
                              ? "remove the extra ones, or quote a cell that holds the separator"
                              : "restore the missing ones, with NA for no value");
    }
    return TRUE;
}

static gboolean
read_row(Reading *reading, GError **error)
{
    PpRecords *records = &reading->records;

    if (is_outside_table(reading)) {
        skip_record(reading, records);
        return TRUE;
    }
    PpRow row = { .place = records->place, .cells = pp_cells_of(records) };

    reading->last_row_line = records->place.line;
    reading->is_tree =
        reading->is_tree ||
        (!pp_layout_has(reading->layout, PP_ROLE_LOOP_ID) &&
         pp_entry_is_of_tree(pp_records_text(records, reading->layout->at[PP_ROLE_NAME])));
    return check_width(reading, error) && pp_builder_add_row(reading->builder, &row, error);
}

/* A page copied whole ends with its menus, and its functions add up to nearly all the time. */
static gboolean
check_tree_is_whole(const Reading *reading, GError **error)
{
    const PpRun *run = pp_builder_run(reading->builder, 0);
    const PpSheet *functions = &run->function_values;

    if (reading->has_page_title && reading->is_tree &&
        reading->last_row_line == reading->records.place.line &&
        pp_sheet_has(functions, PP_METRIC_INCLUSIVE_PCT) &&
        pp_review_sum(functions, PP_METRIC_INCLUSIVE_PCT) < 99 &&
        reading->records.line.end[-1] != '\n') {
        return fail_cut_short(reading->records.place, error);
    }
    /* Where other loops are unfolded, the last row would not have children that are not shown. */
    if (run->listing == PP_LISTING_TREE && run->loops->len > 1) {
        const PpLoop *last = pp_run_loop(run, run->loops->len - 1);

        if (last->has_children && last->function == run->functions->len - 1 &&
            reading->has_page_title && reading->last_row_line == reading->records.place.line) {
            return fail_cut_short(reading->records.place, error);
        }
    }
    return TRUE;
}

static const char *
name_format(const Reading *reading)
{
    if (pp_layout_has(reading->layout, PP_ROLE_LOOP_ID)) {
        return "MAQAO ONE View loops index";
    }
    if (reading->is_tree) {
        return "MAQAO ONE View function and loop tree";
    }
    if (!reading->layout->is_oneview) {
        return "table of times";
    }
    return reading->layout->is_comparison ? "MAQAO ONE View comparison"
                                          : "MAQAO ONE View functions table";
}

/* Leaves the records at the first row, and says whether there is one. */
static gboolean
read_header_rows(Reading *reading, PpLayout *layout)
{
    PpRecords *records = &reading->records;

    pp_records_next(records);
    reading->is_framed = records->is_framed;
    reading->first_header = pp_arena_copy(layout->arena, first_text(pp_cells_of(records)), -1);
    while (pp_records_next(records)) {
        if (records->count > 1 &&
            pp_layout_take_row(layout, pp_cells_of(records), pp_preview_width(records))) {
            continue;
        }
        if (!is_outside_table(reading)) {
            return TRUE;
        }
        skip_record(reading, records);
    }
    return FALSE;
}

static gboolean
read_table(Reading *reading, const PpFoundHeader *header, GError **error)
{
    PpTableStart start = { .layout = header->layout, .place = header->before.place };
    gboolean has_row = read_header_rows(reading, header->layout);
    PpCells typical =
        has_row ? pp_preview_typical_cells(header->layout, &reading->records) : (PpCells){ 0 };

    start.place.line++;
    if (!pp_layout_resolve(header->layout, typical, start.place, error) ||
        !pp_preview_decimal_mark(header, &start.mark, error)) {
        return FALSE;
    }
    reading->tree_width = find_tree_width(header->layout);
    if (!pp_builder_begin_table(reading->builder, start, error)) {
        return FALSE;
    }
    for (; has_row; has_row = pp_records_next(&reading->records)) {
        if (!read_row(reading, error)) {
            return FALSE;
        }
        if (reading->spent != NULL && reading->records.place.line % LINES_PER_DISCARD == 0) {
            pp_source_discard(reading->spent, reading->records.line.text);
        }
    }
    return check_tree_is_whole(reading, error) && pp_builder_end_table(reading->builder, error);
}

static gboolean
find_and_read(PpBuilder *builder, PpLine lines, PpSource *spent, GError **error)
{
    PpFoundHeader header = pp_preview_header(lines);
    g_autoptr(PpLayout) layout = header.layout;

    if (layout == NULL) {
        lines.place.line++;
        return pp_fail_at(
            error, PP_ERROR_PARSE, lines.place,
            "no table of functions or loops starts here; check that the file is whole");
    }
    Reading reading = {
        .builder = builder,
        .layout = layout,
        .spent = spent,
        .records = pp_records_at(header.before, header.separator),
    };
    PpInput *input = pp_builder_input(builder);

    reading.records.continues = header.separator == '\t' ? continues_categories : NULL;
    skip_lines_above(&reading, lines, &header);

    gboolean is_read = read_table(&reading, &header, error);

    if (input->format == NULL) {
        input->format = pp_profile_intern(pp_builder_profile(builder), name_format(&reading));
    }
    pp_records_clear(&reading.records);
    return is_read;
}

gboolean
pp_table_read(PpBuilder *builder, PpLine lines, GError **error)
{
    return find_and_read(builder, lines, NULL, error);
}

static gboolean
probe_table(const PpSource *source)
{
    g_autoptr(PpLayout) layout = pp_preview_header(pp_source_lines(source)).layout;

    return layout != NULL;
}

static gboolean
read_lone_table(PpProfile *profile, PpSource *source, GError **error)
{
    g_autoptr(PpBuilder) builder = pp_builder_new(profile);

    return find_and_read(builder, pp_source_lines(source), source, error) &&
           pp_builder_finish(builder, (PpPlace){ source->path, 1 }, error);
}

const PpReader pp_table_reader = {
    .name = "table",
    .probe = probe_table,
    .read = read_lone_table,
};
