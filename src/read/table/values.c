#include "read/table/values.h"

#include "base/number.h"

typedef struct {
    guint source;         /* the table's column */
    PpColumn *columns[2]; /* by PpSheetKind */
} Route;

typedef struct {
    PpRun *run;
    GArray *routes;
    gboolean has_columns[2];
    guint weight, threads; /* the table's columns, or PP_NONE */
    double sum;            /* of `weight` over the functions so far */
    double heaviest; /* the largest time or coverage in the row at hand */
} Lane;

struct PpValues {
    PpProfile *profile;
    PpTableStart table;
    Lane *lanes;
    guint lane_count;
    gboolean has_scoped_header;

    guint count; /* of the cells in the row at hand */
    double *numbers;
    const char **texts;
};

static PpMetric
exclusive_form(PpMetric metric)
{
    switch (metric) {
    case PP_METRIC_INCLUSIVE_PCT:
        return PP_METRIC_EXCLUSIVE_PCT;
    case PP_METRIC_INCLUSIVE_TIME:
        return PP_METRIC_EXCLUSIVE_TIME;
    case PP_METRIC_SLOWEST_INCLUSIVE_TIME:
        return PP_METRIC_SLOWEST_EXCLUSIVE_TIME;
    default:
        return metric;
    }
}

static gboolean
is_time(PpMetric metric)
{
    return metric >= PP_METRIC_INCLUSIVE_TIME && metric <= PP_METRIC_SLOWEST_EXCLUSIVE_TIME;
}

static void
add_route(PpValues *values, Lane *lane, guint source)
{
    const PpHeader *header = &values->table.layout->headers[source];
    Route route = { .source = source };

    g_array_append_val(lane->routes, route);
    if (header->metric == PP_METRIC_THREADS) {
        lane->threads = source;
    }
    if (pp_metric_is_weight(header->metric) &&
        (lane->weight == PP_NONE || is_time(header->metric))) {
        lane->weight = source;
    }
    if (is_time(header->metric) && header->unit != NULL &&
        header->unit->quantity == PP_QUANTITY_EVENTS) {
        lane->run->unit = pp_profile_intern(values->profile, header->unit->name);
    }
}

PpValues *
pp_values_new(PpProfile *profile, PpTableStart table, PpRun *const *runs)
{
    const PpLayout *layout = table.layout;
    PpValues *values = g_new(PpValues, 1);

    *values = (PpValues){
        .profile = profile,
        .table = table,
        .lanes = g_new(Lane, layout->labels->len),
        .lane_count = layout->labels->len,
        .numbers = g_new(double, layout->width),
        .texts = g_new(const char *, layout->width),
    };
    for (guint i = 0; i < values->lane_count; i++) {
        values->lanes[i] = (Lane){
            .run = runs[i],
            .routes = g_array_new(FALSE, FALSE, sizeof(Route)),
            .weight = PP_NONE,
            .threads = PP_NONE,
        };
    }
    for (guint i = 0; i < layout->width; i++) {
        const PpHeader *header = &layout->headers[i];
        gboolean is_shared = layout->runs[i] == PP_NONE;
        guint end = is_shared ? values->lane_count : layout->runs[i] + 1;

        for (guint run = is_shared ? 0 : layout->runs[i];
             run < end && (header->role == PP_ROLE_VALUE || header->role == PP_ROLE_BUILD); run++) {
            add_route(values, &values->lanes[run], i);
        }
        values->has_scoped_header |=
            (pp_metric_is_weight(header->metric) || is_time(header->metric)) &&
            !(header->flags & PP_HEADER_UNSCOPED);
    }
    return values;
}

void
pp_values_free(PpValues *values)
{
    if (values == NULL) {
        return;
    }
    for (guint i = 0; i < values->lane_count; i++) {
        g_array_unref(values->lanes[i].routes);
    }
    g_free(values->lanes);
    g_free(values->numbers);
    g_free((gpointer)values->texts);
    g_free(values);
}

gboolean
pp_values_guess_scope(const PpValues *values)
{
    return !values->has_scoped_header;
}

/* Versions that tell the two scopes apart mean the inclusive one by a tree's bare "Coverage". */
static PpMetric
loop_metric(const PpValues *values, const PpHeader *header)
{
    gboolean is_inclusive =
        values->has_scoped_header && !pp_layout_has(values->table.layout, PP_ROLE_LOOP_ID);

    return (header->flags & PP_HEADER_UNSCOPED) && !is_inclusive ? exclusive_form(header->metric)
                                                                 : header->metric;
}

static void
add_columns(PpValues *values, Lane *lane, PpSheetKind kind)
{
    for (guint i = 0; i < lane->routes->len; i++) {
        Route *route = &g_array_index(lane->routes, Route, i);
        const PpHeader *header = &values->table.layout->headers[route->source];
        const char *title = pp_profile_intern(values->profile, header->title);

        if (kind == PP_SHEET_FUNCTIONS) {
            route->columns[kind] =
                pp_sheet_column(&lane->run->function_values, header->metric, title);
        } else if (!pp_metric_is_text(header->metric) ||
                   pp_layout_has(values->table.layout, PP_ROLE_LOOP_ID)) {
            route->columns[kind] =
                pp_sheet_column(&lane->run->loop_values, loop_metric(values, header), title);
        }
    }
    lane->has_columns[kind] = TRUE;
}

/* A page sets a function's categories on separate lines. */
static const char *
intern_text(PpValues *values, const PpHeader *header, PpCell cell)
{
    if (header->metric != PP_METRIC_CATEGORIES || strchr(cell.text, '\n') == NULL) {
        return pp_profile_intern(values->profile, pp_decode_entities(cell.text));
    }
    g_auto(GStrv) lines = g_strsplit(cell.text, "\n", -1);

    for (char **line = lines; *line != NULL; line++) {
        g_strstrip(*line);
    }
    g_autofree char *list = g_strjoinv(", ", lines);

    return pp_profile_intern(values->profile, list);
}

static gboolean
fail_cell(const PpRow *row, const PpHeader *header, guint column, const char *problem,
          GError **error)
{
    return pp_fail_at(error, PP_ERROR_PARSE, row->place, "\"%.80s\" in the column \"%.80s\" %s",
                      row->cells.cells[column].text, header->text, problem);
}

static gboolean
take_text(PpValues *values, const PpRow *row, guint column, PpCellKind kind, GError **error)
{
    const PpHeader *header = &values->table.layout->headers[column];
    PpCell cell = row->cells.cells[column];
    /* The static analysis gives a range where it is not sure. */
    gboolean is_tolerated = values->table.is_page || strstr(cell.text, " - ") != NULL;

    if (header->metric == PP_METRIC_NONE || pp_metric_is_text(header->metric) ||
        (is_tolerated && !pp_metric_is_weight(header->metric))) {
        values->texts[column] = intern_text(values, header, cell);
        return TRUE;
    }
    return fail_cell(row, header, column,
                     kind == PP_CELL_AMBIGUOUS
                         ? "may have decimals or thousands; write it with a decimal point, or "
                           "without the comma"
                         : "is not a number; correct it, or write NA if it is missing",
                     error);
}

static gboolean
take_weight(PpValues *values, const PpRow *row, guint column, PpValue value, GError **error)
{
    const PpHeader *header = &values->table.layout->headers[column];
    const PpUnit *unit = value.unit != NULL ? value.unit : header->unit;
    gboolean is_percent = !is_time(header->metric);

    if (value.unit != NULL &&
        value.unit->quantity != (is_percent             ? PP_QUANTITY_PERCENT
                                 : header->unit != NULL ? header->unit->quantity
                                                        : PP_QUANTITY_TIME)) {
        return fail_cell(row, header, column, "is in another unit; use one for the column", error);
    }
    if (value.number < 0) {
        return fail_cell(row, header, column, "is negative; correct it", error);
    }
    if (is_percent && value.number > 101) {
        return fail_cell(row, header, column, "is over 100%; correct it", error);
    }
    values->numbers[column] = unit != NULL ? value.number * unit->scale : value.number;
    if (pp_metric_is_weight(header->metric)) {
        Lane *lane = &values->lanes[values->table.layout->runs[column]];

 lane->heaviest = lane->heaviest > value.number ? lane->heaviest : value.number;
    }
    return TRUE;
}

gboolean
pp_values_read(PpValues *values, const PpRow *row, GError **error)
{
    const PpLayout *layout = values->table.layout;

    values->count = MIN(row->cells.count, layout->width);
    for (guint i = 0; i < values->lane_count; i++) {
        values->lanes[i].heaviest = NAN;
    }
    for (guint i = 0; i < values->count; i++) {
        const PpHeader *header = &layout->headers[i];

        if (header->role != PP_ROLE_VALUE && header->role != PP_ROLE_BUILD) {
            continue;
        }
        PpValue value = pp_cell_value(row->cells.cells[i], values->table.mark);
        gboolean is_taken = TRUE;

        values->numbers[i] = NAN;
        values->texts[i] = NULL;
        if (value.kind == PP_CELL_MISSING) {
            continue;
        }
        if (!(fabs(value.number) < PP_LARGEST_VALUE) || pp_metric_is_text(header->metric) ||
            (value.unit != NULL && header->metric == PP_METRIC_NONE &&
             value.unit->quantity != PP_QUANTITY_PERCENT)) {
            is_taken = take_text(values, row, i, value.kind, error);
        } else if (pp_metric_is_weight(header->metric) || is_time(header->metric)) {
            is_taken = take_weight(values, row, i, value, error);
        } else {
            values->numbers[i] = value.number;
        }
        if (!is_taken) {
            return FALSE;
        }
    }
    return TRUE;
}

static double
number_at(const PpValues *values, guint column)
{
    return column < values->count ? values->numbers[column] : NAN;
}

gboolean
pp_values_hold_run(const PpValues *values, guint run)
{
    const Lane *lane = &values->lanes[run];

    if (isnan(lane->heaviest)) {
        return FALSE;
    }
    /* A page of several runs prints 0, on no thread, for a row that a run lacks. */
    return lane->heaviest > 0 || values->lane_count == 1 || values->table.layout->is_comparison ||
           lane->threads == PP_NONE || number_at(values, lane->threads) > 0;
}

void
pp_values_store(PpValues *values, guint run, PpSheetKind kind, guint index)
{
    Lane *lane = &values->lanes[run];

    if (!lane->has_columns[kind]) {
        add_columns(values, lane, kind);
    }
    lane->sum += pp_or(number_at(values, lane->weight), 0);
    for (guint i = 0; i < lane->routes->len; i++) {
        const Route *route = &g_array_index(lane->routes, Route, i);
        PpColumn *column = route->columns[kind];

        if (column == NULL || route->source >= values->count) {
            continue;
        }
        if (values->texts[route->source] != NULL) {
            pp_column_set_text(column, index, values->texts[route->source]);
        } else if (!isnan(values->numbers[route->source])) {
            pp_column_fill_number(column, index, values->numbers[route->source]);
        }
    }
}

gboolean
pp_names_total(const char *text)
{
    return pp_header_equal(text, "total") || pp_header_equal(text, "totals") ||
           pp_header_equal(text, "grand total") || pp_header_equal(text, "sum");
}

/* Programs have functions called sum and total, so the numbers must agree with the name. */
gboolean
pp_values_take_total(PpValues *values, const char *name)
{
    if (*name != '\0' && !pp_names_total(name)) {
        return FALSE;
    }
    gboolean may_exceed = g_ascii_isupper(*name) && !pp_header_equal(name, "sum");

    for (guint i = 0; i < values->lane_count; i++) {
        const Lane *lane = &values->lanes[i];
        double total = number_at(values, lane->weight);

        if (total < 0.99 * lane->sum || (total > 1.01 * lane->sum && !may_exceed)) {
            return FALSE;
        }
    }
    for (guint i = 0; i < values->lane_count; i++) {
        const Lane *lane = &values->lanes[i];
        double total = number_at(values, lane->weight);

        if (total > 1.01 * lane->sum &&
            is_time(values->table.layout->headers[lane->weight].metric)) {
            lane->run->profiled_time = total;
        }
    }
    return TRUE;
}
