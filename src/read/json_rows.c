#include "read/json_rows.h"

#include "base/limits.h"
#include "profile/keys.h"
#include "profile/texts.h"

#define MAX_COLUMNS 4096U

typedef struct {
    PpColumn *column;
    const char *key; /* of the row's object; NULL: the next of its `values` */
} Column;

typedef struct {
    PpFields *fields;
    PpRun *run;
    gsize run_end;       /* of the run's part of fields->where */
    GArray *columns;     /* Column, of the rows being read */
    GHashTable *by_name; /* "module\nname" -> function; "module\n\nid" -> loop */
} Reader;

static json_object *
enter(const Reader *reader, json_object *array, const char *key, guint index)
{
    PpFields *fields = reader->fields;

    g_snprintf(fields->where + reader->run_end, sizeof fields->where - reader->run_end, ".%s[%u]",
               key, index);
    return pp_fields_item(fields, array, index);
}

static json_object *
get_array(const Reader *reader, json_object *run, const char *key, guint limit)
{
    reader->fields->where[reader->run_end] = '\0';
    json_object *array = pp_fields_get(reader->fields, run, key, json_type_array);

    if (pp_fields_length(reader->fields, array) > limit) {
        pp_fields_fail(reader->fields, key, "has more than the limit of %u items", limit);
    }
    return array;
}

static void
read_columns(const Reader *reader, json_object *run, const char *key, PpSheet *sheet,
             const PpRowKey *row_keys)
{
    PpFields *fields = reader->fields;
    json_object *array = get_array(reader, run, key, MAX_COLUMNS);
    g_autoptr(GHashTable) headers = g_hash_table_new(NULL, NULL);

    g_array_set_size(reader->columns, 0);
    for (; array == NULL && row_keys->key != NULL; row_keys++) {
        const char *header = pp_profile_intern(fields->profile, row_keys->header);
        Column column = { pp_sheet_column(sheet, row_keys->metric, header),
                          pp_row_key(row_keys, reader->run) };

        g_array_append_val(reader->columns, column);
    }
    for (guint i = 0; i < pp_fields_length(fields, array); i++) {
        json_object *object = enter(reader, array, key, i);
        const char *header = pp_fields_name(fields, object, "header");
        const char *name = pp_fields_text(fields, object, "metric");
        PpMetric metric = PP_METRIC_COUNT - 1;

        /* A metric of a later release is kept as a plain column. */
        while (metric != PP_METRIC_NONE && g_strcmp0(pp_metric_keys[metric], name) != 0) {
            metric--;
        }
        if (metric == PP_METRIC_NONE) {
            header = pp_profile_unused_name(fields->profile, headers, header);
        } else if (sheet->by_metric[metric] != NULL) {
            pp_fields_fail(fields, "metric", "is that of an earlier column");
        }
        Column column = { pp_sheet_column(sheet, metric, header),
                          pp_fields_text(fields, object, "key") };

        g_array_append_val(reader->columns, column);
    }
}

static void
read_cell(PpFields *fields, const Column *column, guint row, json_object *value)
{
    PpMetric metric = column->column->metric;
    const char *key = column->key != NULL ? column->key : "values";

    if (column->key == NULL && json_object_is_type(value, json_type_string)) {
        pp_column_set_text(column->column, row,
                           pp_profile_intern(fields->profile, json_object_get_string(value)));
    } else if (metric != PP_METRIC_NONE && metric <= PP_METRIC_THREADS) {
        pp_column_set_number(column->column, row, pp_fields_as_amount(fields, value, key));
    } else {
        pp_column_set_number(column->column, row, pp_fields_as_number(fields, value, key));
    }
}

static void
read_cells(const Reader *reader, json_object *object, guint row)
{
    json_object *values = pp_fields_get(reader->fields, object, "values", json_type_array);
    guint next = 0;

    for (guint i = 0; i < reader->columns->len; i++) {
        const Column *column = &g_array_index(reader->columns, Column, i);

        if (column->key != NULL) {
            read_cell(reader->fields, column, row, json_object_object_get(object, column->key));
        } else if (values != NULL) {
            read_cell(reader->fields, column, row, json_object_array_get_idx(values, next++));
        }
    }
    if (next != pp_fields_length(reader->fields, values)) {
        pp_fields_fail(reader->fields, "values",
                       "must have one item per column without a key, which makes %u", next);
    }
}

static PpLines
read_lines(PpFields *fields, json_object *object)
{
    PpLines lines = { .file = pp_fields_text(fields, object, "file") };

    lines.first_line = pp_fields_count(fields, object, "first_line");
    lines.last_line = pp_fields_count(fields, object, "last_line");
    return lines;
}

static const char *
read_module(PpFields *fields, json_object *object)
{
    const char *module = pp_fields_text(fields, object, "module");

    return module != NULL ? module : pp_profile_intern(fields->profile, "");
}

/* The row first filed under the key, which is consumed; `row` is filed if there is none. */
static guint
file_row(const Reader *reader, char *key, guint row)
{
    gpointer found = NULL;

    if (g_hash_table_lookup_extended(reader->by_name, key, NULL, &found)) {
        row = GPOINTER_TO_UINT(found);
    }
    g_hash_table_insert(reader->by_name, key, GUINT_TO_POINTER(row));
    return row;
}

static guint
file_function(const Reader *reader, const PpFunction *function)
{
    return file_row(reader, g_strconcat(function->module, "\n", function->name, NULL),
                    reader->run->functions->len);
}

static guint
file_loop(const Reader *reader, guint function, int id, guint row)
{
    const char *module = pp_run_function(reader->run, function)->module;

    return file_row(reader, g_strdup_printf("%s\n\n%d", module, id), row);
}

static void
read_function(const Reader *reader, json_object *object)
{
    PpFields *fields = reader->fields;
    PpFunction function = { .name = pp_fields_name(fields, object, "name") };

    function.alias = pp_fields_text(fields, object, "alias");
    function.module = read_module(fields, object);
    function.lines = read_lines(fields, object);
    function.input_row = pp_fields_index(fields, object, "input_row", PP_NONE);
    file_function(reader, &function);
    read_cells(reader, object, pp_run_add_function(reader->run, function));
}

static guint
function_of_loop(const Reader *reader, json_object *object)
{
    guint count = reader->run->functions->len;
    guint index = pp_fields_index(reader->fields, object, "function_index", count);

    if (index != PP_NONE) {
        return index;
    }
    PpFunction function = { .name = pp_fields_name(reader->fields, object, "function"),
                            .input_row = PP_NONE };

    function.module = read_module(reader->fields, object);
    index = file_function(reader, &function);
    return index < count ? index : pp_run_add_function(reader->run, function);
}

static int
read_id(PpFields *fields, json_object *object, const char *key)
{
    double id = pp_fields_as_number(fields, json_object_object_get(object, key), key);

    if (id != floor(id) || fabs(id) > G_MAXINT) {
        pp_fields_fail(fields, key, "must be a loop's id, a whole number");
        return 0;
    }
    return (int)id;
}

static void
read_loop(const Reader *reader, json_object *object)
{
    PpFields *fields = reader->fields;
    PpLoop loop = { .id = read_id(fields, object, "id"), .parent = PP_NONE };
    guint level =
        pp_fields_choice(fields, object, "level", pp_level_keys, G_N_ELEMENTS(pp_level_keys));
    json_object *regions = pp_fields_get(fields, object, "regions", json_type_array);
    guint row = reader->run->loops->len;

    loop.function = function_of_loop(reader, object);
    loop.lines = read_lines(fields, object);
    loop.level = level == PP_NONE ? PP_LEVEL_UNKNOWN : (guint8)level;
    loop.has_children = pp_fields_flag(fields, object, "has_children") ? 1 : 0;
    loop.has_more_regions = pp_fields_flag(fields, object, "has_more_regions") ? 1 : 0;
    if (json_object_object_get(object, "function_index") == NULL &&
        file_loop(reader, loop.function, loop.id, row) != row) {
        pp_fields_fail(fields, "id", "is that of an earlier loop of its module");
    }
    pp_run_add_loop(reader->run, loop);
    for (guint i = 0; i < pp_fields_length(fields, regions); i++) {
        json_object *region = pp_fields_expect(fields, json_object_array_get_idx(regions, i),
                                               "regions[]", json_type_object);

        pp_run_add_loop_region(reader->run, row, read_lines(fields, region));
    }
    read_cells(reader, object, row);
}

/* A file written by hand names parents by id. Links that it gives as guesses are not kept. */
static void
read_parent_by_id(const Reader *reader, json_object *object, PpLoop *loop)
{
    static const char *const links[] = { "stated", "certain", "likely", "unplaced" };
    guint link = pp_fields_choice(reader->fields, object, "link", links, G_N_ELEMENTS(links));
    json_object *parent = NULL;

    loop->parent_is_stated =
        json_object_object_get_ex(object, "parent", &parent) && (link < 2 || link == PP_NONE);
    if (loop->parent_is_stated && parent != NULL) {
        loop->parent =
            file_loop(reader, loop->function, read_id(reader->fields, object, "parent"), PP_NONE);
        if (loop->parent == PP_NONE) {
            pp_fields_fail(reader->fields, "parent", "is not the id of a loop of its module");
        }
    }
}

static void
read_parent(const Reader *reader, json_object *object, PpLoop *loop)
{
    if (json_object_object_get(object, "function_index") == NULL) {
        read_parent_by_id(reader, object, loop);
    } else if (json_object_object_get_ex(object, "parent_index", NULL)) {
        loop->parent_is_stated = TRUE;
        loop->parent =
            pp_fields_index(reader->fields, object, "parent_index", reader->run->loops->len);
    }
    if (loop->parent != PP_NONE &&
        pp_run_loop(reader->run, loop->parent)->function != loop->function) {
        pp_fields_fail(reader->fields, "", "has a parent in another function");
    }
}

static void
check_depth(const Reader *reader, guint row)
{
    guint depth = 1;

    for (guint above = pp_run_loop(reader->run, row)->parent; above != PP_NONE;
         above = pp_run_loop(reader->run, above)->parent) {
        if (above == row) {
            pp_fields_fail(reader->fields, "", "is inside itself: its parents form a cycle");
            return;
        }
        if (++depth > PP_MAX_LOOP_DEPTH) {
            pp_fields_fail(reader->fields, "",
                           "is nested deeper than the limit of %u loops, or lies below a cycle",
                           PP_MAX_LOOP_DEPTH);
            return;
        }
    }
}

static void
read_loops(const Reader *reader, json_object *run)
{
    json_object *loops = get_array(reader, run, "loops", PP_MAX_ROWS);

    for (guint i = 0; i < pp_fields_length(reader->fields, loops); i++) {
        read_loop(reader, enter(reader, loops, "loops", i));
    }
    for (guint i = 0; i < pp_fields_length(reader->fields, loops); i++) {
        read_parent(reader, enter(reader, loops, "loops", i), pp_run_loop(reader->run, i));
    }
    for (guint i = 0; i < pp_fields_length(reader->fields, loops); i++) {
        enter(reader, loops, "loops", i);
        check_depth(reader, i);
    }
}

void
pp_read_json_rows(PpFields *fields, json_object *object, PpRun *run)
{
    g_autoptr(GArray) columns = g_array_new(FALSE, FALSE, sizeof(Column));
    g_autoptr(GHashTable) by_name = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Reader reader = { .fields = fields,
                      .run = run,
                      .run_end = strlen(fields->where),
                      .columns = columns,
                      .by_name = by_name };
    json_object *functions = get_array(&reader, object, "functions", PP_MAX_ROWS);

    read_columns(&reader, object, "function_columns", &run->function_values, pp_function_row_keys);
    for (guint i = 0; i < pp_fields_length(fields, functions); i++) {
        read_function(&reader, enter(&reader, functions, "functions", i));
    }
    read_columns(&reader, object, "loop_columns", &run->loop_values, pp_loop_row_keys);
    read_loops(&reader, object);
    fields->where[reader.run_end] = '\0';
}
