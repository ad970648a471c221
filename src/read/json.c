/* Reads perfplate's own JSON, as stored or as written by hand. Derived values are passed over. */
#include "base/number.h"
#include "profile/keys.h"
#include "read/json_rows.h"
#include "read/reader.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_object, json_object_put)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_tokener, json_tokener_free)

#define BLANKS " \t\r\n"

static gboolean
looks_like_json(const PpSource *source)
{
    const char *text = source->text + strspn(source->text, BLANKS);

    return text[0] == '{' && strchr("\"}", text[1 + strspn(text + 1, BLANKS)]) != NULL;
}

static json_object *
parse(const PpSource *source, GError **error)
{
    g_autoptr(json_tokener) tokener = json_tokener_new();
    json_object *root =
        json_tokener_parse_ex(tokener, source->text, (int)MIN(source->length, G_MAXINT));
    enum json_tokener_error fault = json_tokener_get_error(tokener);
    const char *end = source->text + json_tokener_get_parse_end(tokener);

    if (root != NULL && end[strspn(end, BLANKS)] == '\0') {
        return root;
    }
    /* json-c has no error code for it. */
    if (root == NULL && fault == json_tokener_success) {
        pp_fail_for_memory(source->path, error);
        return NULL;
    }
    PpLine line = pp_source_lines(source);

    while (pp_line_next(&line) && line.text + line.length < end) {
    }
    pp_fail_at(error, PP_ERROR_PARSE, line.place,
               "is not valid JSON (%s); correct it, or write the file anew",
               root != NULL                     ? "more follows its end"
               : fault == json_tokener_continue ? "it is cut short"
                                                : json_tokener_error_desc(fault));
    json_object_put(root);
    return NULL;
}

static gboolean
check_version(const PpSource *source, json_object *root, GError **error)
{
    json_object *value = json_object_object_get(root, "perfplate");
    PpPlace place = { source->path, 1 };
    double version = json_object_get_double(value);

    if (version > PP_JSON_VERSION) {
        return pp_fail_at(error, PP_ERROR_PARSE, place,
                          "is in version %s of perfplate's JSON, and this program reads version "
                          "%d; upgrade perfplate",
                          pp_exact(version).text, PP_JSON_VERSION);
    }
    return version == PP_JSON_VERSION ||
           pp_fail_at(error, PP_ERROR_PARSE, place,
                      "is JSON without \"perfplate\": 1; pass a file from \"perfplate report -o "
                      "FILE.json\", or the profiler's text output");
}

static void
read_input(PpFields *fields, json_object *object, PpInput *input)
{
    const char *format = pp_fields_text(fields, object, "format");
    json_object *notes = pp_fields_get(fields, object, "notes", json_type_array);

    input->is_restored = TRUE;
    input->name = pp_fields_name(fields, object, "name");
    input->format = format != NULL ? format : input->format;
    input->sha256 = pp_fields_text(fields, object, "sha256");
    input->skipped_lines = pp_fields_count(fields, object, "skipped_lines");
    input->redacted_paths = pp_fields_count(fields, object, "redacted_paths");
    for (guint i = 0; i < pp_fields_length(fields, notes); i++) {
        json_object *note = pp_fields_expect(fields, json_object_array_get_idx(notes, i), "notes[]",
                                             json_type_string);

        if (note != NULL) {
            g_ptr_array_add(input->notes, (gpointer)pp_profile_intern(
                                              fields->profile, json_object_get_string(note)));
        }
    }
}

static void
read_inputs(PpFields *fields, json_object *root)
{
    PpProfile *profile = fields->profile;
    PpInput *first = pp_profile_input(profile, profile->inputs->len - 1);
    json_object *inputs = pp_fields_get(fields, root, "inputs", json_type_array);
    const char *format = pp_profile_intern(profile, "perfplate JSON");

    first->format = format;
    for (guint i = 0; i < pp_fields_length(fields, inputs); i++) {
        PpInput *input = i == 0 ? first : pp_profile_add_input(profile, NULL);

        g_snprintf(fields->where, sizeof fields->where, "inputs[%u]", i);
        input->format = format;
        read_input(fields, pp_fields_item(fields, inputs, i), input);
    }
    fields->where[0] = '\0';
}

static void
read_measures(PpFields *fields, json_object *run, const char *key, GArray *measures)
{
    json_object *array = pp_fields_get(fields, run, key, json_type_array);
    gsize run_end = strlen(fields->where);

    for (guint i = 0; i < pp_fields_length(fields, array); i++) {
        g_snprintf(fields->where + run_end, sizeof fields->where - run_end, ".%s[%u]", key, i);
        json_object *object = pp_fields_item(fields, array, i);
        PpMeasure measure = { .name = pp_fields_name(fields, object, "name") };

        measure.value =
            pp_fields_as_number(fields, json_object_object_get(object, "value"), "value");
        g_array_append_val(measures, measure);
    }
    fields->where[run_end] = '\0';
}

static double
read_amount(PpFields *fields, json_object *object, const char *key)
{
    return pp_fields_as_amount(fields, json_object_object_get(object, key), key);
}

static void
read_times(PpFields *fields, json_object *object, PpRun *run)
{
    json_object *repeats = pp_fields_get(fields, object, "repeats", json_type_array);

    run->unit = pp_fields_text(fields, object, "unit");
    run->clock = pp_fields_text(fields, object, "clock");
    if (run->unit != NULL &&
        g_strv_contains((const char *const[]){ "", "s", "seconds", NULL }, run->unit)) {
        run->unit = NULL;
    }
    if (!pp_fields_flag(fields, object, "wall_time_estimated")) {
        run->wall_time =
            read_amount(fields, object, run->unit == NULL ? "wall_time_s" : "wall_weight");
    }
    if (!pp_fields_flag(fields, object, "profiled_time_estimated")) {
        run->profiled_time =
            read_amount(fields, object, run->unit == NULL ? "profiled_time_s" : "weight");
    }
    run->resolution = pp_or(read_amount(fields, object, "resolution"), 0);
    run->repeat_count = pp_fields_count(fields, object, "repeat_count");
    for (guint i = 0; i < pp_fields_length(fields, repeats); i++) {
        double time =
            pp_fields_as_amount(fields, json_object_array_get_idx(repeats, i), "repeats[]");

        if (!isnan(time)) {
            g_array_append_val(run->repeats, time);
        }
    }
}

static gboolean
has_shares(const PpSheet *sheet, const PpRowKey *keys)
{
    while (keys->key != NULL && !pp_sheet_has(sheet, keys->metric)) {
        keys++;
    }
    return keys->key != NULL;
}

static void
read_run(PpFields *fields, json_object *object, PpRun *run)
{
    const char *label = pp_fields_text(fields, object, "label");
    json_object *facts = pp_fields_get(fields, object, "facts", json_type_object);
    guint listing =
        pp_fields_choice(fields, object, "listing", pp_listing_keys, G_N_ELEMENTS(pp_listing_keys));

    if (label != NULL && label[0] != '\0') {
        run->label = label;
        run->label_is_stated = !pp_fields_flag(fields, object, "label_is_default");
    }
    run->threads = pp_fields_count(fields, object, "threads");
    run->processes = pp_fields_count(fields, object, "processes");
    for (PpFact fact = 0; fact < PP_FACT_COUNT; fact++) {
        run->facts[fact] = pp_fields_text(fields, facts, pp_fact_keys[fact]);
    }
    read_times(fields, object, run);
    read_measures(fields, object, "categories", run->categories);
    read_measures(fields, object, "global_metrics", run->global_metrics);
    pp_read_json_rows(fields, object, run);
    if (listing != PP_NONE) {
        run->listing = listing;
    } else if (has_shares(&run->function_values, pp_function_row_keys)) {
        run->listing = PP_LISTING_FUNCTIONS;
    } else if (has_shares(&run->loop_values, pp_loop_row_keys)) {
        run->listing = PP_LISTING_LOOPS;
    } else {
        pp_fields_fail(fields, "", "has no function or loop with a time or a share");
    }
}

static void
read_runs(PpFields *fields, json_object *root, guint first_input)
{
    PpProfile *profile = fields->profile;
    json_object *runs = pp_fields_get(fields, root, "runs", json_type_array);

    if (pp_fields_length(fields, runs) == 0) {
        pp_fields_fail(fields, "runs", "must hold at least one run");
    }
    for (guint i = 0; i < pp_fields_length(fields, runs); i++) {
        g_autofree char *label = g_strdup_printf("run_%u", i);
        PpRun *run = pp_profile_append_run(profile, label, (PpPlace){ .file = fields->file },
                                           &fields->error);

        if (run == NULL) {
            return;
        }
        g_snprintf(fields->where, sizeof fields->where, "runs[%u]", i);
        json_object *object = pp_fields_item(fields, runs, i);
        guint input = pp_fields_index(fields, object, "input", profile->inputs->len - first_input);

        run->input = first_input + (input == PP_NONE ? 0 : input);
        read_run(fields, object, run);
    }
}

static gboolean
read_json(PpProfile *profile, PpSource *source, GError **error)
{
    g_autoptr(json_object) root = parse(source, error);
    PpFields fields = { .profile = profile, .file = source->path };
    guint first_input = profile->inputs->len - 1;

    if (root == NULL || !check_version(source, root, error)) {
        return FALSE;
    }
    read_inputs(&fields, root);
    read_runs(&fields, root, first_input);
    if (fields.error != NULL) {
        g_propagate_error(error, fields.error);
        return FALSE;
    }
    return TRUE;
}

const PpReader pp_json_reader = {
    .name = "json",
    .probe = looks_like_json,
    .read = read_json,
};
