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
    double heaviest;       /* the largest time or coverage in the row at hand */
} Lane;

typedef enum {
    FORM_NONE, /* holds no values */
    FORM_NUMBER,
    FORM_PERCENT,
    FORM_TIME,
    FORM_TEXT,
} Form;

/* A column of the table, with its cell in the row at hand. */
typedef struct {
    Form form;
    double scale;
    Lane *weighed; /* the run whose time or coverage it is, or NULL */
    double number;
    const char *text;
} Slot;

struct PpValues {
    PpProfile *profile;
    PpTableStart table;
    Lane *lanes;
    guint lane_count;
    gboolean has_scoped_header;

    guint count; /* of the cells in the row at hand */
    Slot *slots;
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

static Form
form_of(const PpHeader *header)
{
    if (header->role != PP_ROLE_VALUE && header->role != PP_ROLE_BUILD) {
        return FORM_NONE;
    }
    if (pp_metric_is_text(header->metric)) {
        return FORM_TEXT;
    }
    if (is_time(header->metric)) {
        return FORM_TIME;
    }
    return pp_metric_is_weight(header->metric) ? FORM_PERCENT : FORM_NUMBER;
}

static void
add_slot(PpValues *values, guint column)
{
    const PpHeader *header = &values->table.layout->headers[column];
    guint run = values->table.layout->runs[column];
    Slot slot = { .form = form_of(header), .number = NAN };

    slot.scale = slot.form == FORM_TIME && header->unit != NULL ? header->unit->scale : 1;
    slot.weighed = pp_metric_is_weight(header->metric) ? &values->lanes[run] : NULL;
    values->slots[column] = slot;
    values->has_scoped_header |= (slot.form == FORM_PERCENT || slot.form == FORM_TIME) &&
                                 !(header->flags & PP_HEADER_UNSCOPED);
    if (slot.form != FORM_NONE && run != PP_NONE) {
        add_route(values, &values->lanes[run], column);
    }
    for (guint i = 0; slot.form != FORM_NONE && run == PP_NONE && i < values->lane_count; i++) {
        add_route(values, &values->lanes[i], column);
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
        .slots = g_new(Slot, layout->width),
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
        add_slot(values, i);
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
    g_free(values->slots);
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

    /* A ratio over no time. An endless time, though, must not pass for none. */
    if (g_ascii_strcasecmp(cell.text, "inf") == 0 &&
        (values->table.is_page || !pp_metric_is_weight(header->metric))) {
        return TRUE;
    }

    if (header->metric == PP_METRIC_NONE || pp_metric_is_text(header->metric) ||
        (is_tolerated && !pp_metric_is_weight(header->metric))) {
        values->slots[column].text = intern_text(values, header, cell);
        return TRUE;
    }
    return fail_cell(row, header, column,
                     kind == PP_CELL_AMBIGUOUS
                         ? "may have decimals or thousands; write it with a decimal point, or "
                           "without the comma"
                         : "is not a number; correct it, or write NA if it is missing",
                     error);
}

/* Converts a number that has a unit of its own to that of its column. */
static gboolean
take_unit(const PpValues *values, const PpRow *row, guint column, PpValue *value, GError **error)
{
    const PpHeader *header = &values->table.layout->headers[column];
    const Slot *slot = &values->slots[column];
    PpQuantity wanted = header->unit != NULL ? header->unit->quantity : PP_QUANTITY_TIME;

    if (slot->form != FORM_PERCENT && slot->form != FORM_TIME) {
        value->number =
            value->unit->quantity == PP_QUANTITY_PERCENT || header->metric != PP_METRIC_NONE
                ? value->number
                : NAN;
        return TRUE;
    }
    value->number *= value->unit->scale / slot->scale;
    return value->unit->quantity == (slot->form == FORM_PERCENT ? PP_QUANTITY_PERCENT : wanted) ||
           fail_cell(row, header, column, "is in another unit; use one for the column", error);
}

static inline gboolean
read_cell(PpValues *values, const PpRow *row, guint column, GError **error)
{
    Slot *slot = &values->slots[column];
    PpValue value = pp_cell_value(row->cells.cells[column], values->table.mark);

    slot->number = NAN;
    slot->text = NULL;
    if (value.kind == PP_CELL_MISSING) {
        return TRUE;
    }
    if (value.unit != NULL && !take_unit(values, row, column, &value, error)) {
        return FALSE;
    }
    if (!(fabs(value.number) < PP_LARGEST_VALUE) || slot->form == FORM_TEXT) {
        return take_text(values, row, column, value.kind, error);
    }
    if (slot->form != FORM_NUMBER &&
        (value.number < 0 || (slot->form == FORM_PERCENT && value.number > 101))) {
        return fail_cell(row, &values->table.layout->headers[column], column,
                         value.number < 0 ? "is negative; correct it" : "is over 100%; correct it",
                         error);
    }
    slot->number = value.number * slot->scale;
    if (slot->weighed != NULL && !(slot->weighed->heaviest > slot->number)) {
        slot->weighed->heaviest = slot->number;
    }
    return TRUE;
}

gboolean
pp_values_read(PpValues *values, const PpRow *row, GError **error)
{
    guint count = values->count = MIN(row->cells.count, values->table.layout->width);

    for (guint i = 0; i < values->lane_count; i++) {
        values->lanes[i].heaviest = NAN;
    }
    for (guint i = 0; i < count; i++) {
        if (values->slots[i].form != FORM_NONE && !read_cell(values, row, i, error)) {
            return FALSE;
        }
    }
    return TRUE;
}

static double
number_at(const PpValues *values, guint column)
{
    return column < values->count ? values->slots[column].number : NAN;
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
        const Slot *slot = &values->slots[route->source];

        if (!isnan(slot->number)) {
            pp_column_fill_number(column, index, slot->number);
        } else if (slot->text != NULL) {
            pp_column_set_text(column, index, slot->text);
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
