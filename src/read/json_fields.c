#include "read/json_fields.h"

#include "base/number.h"

/* Sums of millions of such numbers still print in full. */
#define MAX_AMOUNT 1e20

void
pp_fields_fail(PpFields *fields, const char *key, const char *format, ...)
{
    if (fields->error != NULL) {
        return;
    }
    va_list arguments;

    va_start(arguments, format);
    g_autofree char *cause = g_strdup_vprintf(format, arguments);

    va_end(arguments);
    pp_fail_at(
        &fields->error, PP_ERROR_PARSE, (PpPlace){ .file = fields->file },
        "%s%s%s %s; correct it, or write the file anew with \"perfplate report -o FILE.json\"",
        fields->where, fields->where[0] != '\0' && key[0] != '\0' ? "." : "", key, cause);
}

json_object *
pp_fields_expect(PpFields *fields, json_object *value, const char *key, json_type type)
{
    static const char *const wanted[] = {
        [json_type_boolean] = "true or false", [json_type_double] = "a number",
        [json_type_object] = "an object",      [json_type_array] = "an array",
        [json_type_string] = "a string",
    };
    json_type found = json_object_get_type(value);

    if (value == NULL || found == type || (type == json_type_double && found == json_type_int)) {
        return value;
    }
    pp_fields_fail(fields, key, "must be %s", wanted[type]);
    return NULL;
}

json_object *
pp_fields_get(PpFields *fields, json_object *object, const char *key, json_type type)
{
    return pp_fields_expect(fields, json_object_object_get(object, key), key, type);
}

guint
pp_fields_length(const PpFields *fields, json_object *array)
{
    return array == NULL || fields->error != NULL ? 0 : (guint)json_object_array_length(array);
}

json_object *
pp_fields_item(PpFields *fields, json_object *array, guint index)
{
    json_object *item = json_object_array_get_idx(array, index);

    if (!json_object_is_type(item, json_type_object)) {
        pp_fields_fail(fields, "", "must be an object");
        return NULL;
    }
    return item;
}

double
pp_fields_as_number(PpFields *fields, json_object *value, const char *key)
{
    if (pp_fields_expect(fields, value, key, json_type_double) == NULL) {
        return NAN;
    }
    double number = json_object_get_double(value);

    if (!isfinite(number)) {
        pp_fields_fail(fields, key, "must be a finite number, or null if it is missing");
        return NAN;
    }
    return number;
}

double
pp_fields_as_amount(PpFields *fields, json_object *value, const char *key)
{
    double amount = pp_fields_as_number(fields, value, key);

    if (amount < 0 || amount > MAX_AMOUNT) {
        pp_fields_fail(fields, key, "holds %s, which is no time or share", pp_exact(amount).text);
        return NAN;
    }
    return amount;
}

const char *
pp_fields_text(PpFields *fields, json_object *object, const char *key)
{
    return pp_profile_intern(fields->profile, json_object_get_string(pp_fields_get(
                                                  fields, object, key, json_type_string)));
}

const char *
pp_fields_name(PpFields *fields, json_object *object, const char *key)
{
    const char *name = pp_fields_text(fields, object, key);

    if (name == NULL) {
        pp_fields_fail(fields, key, "is missing");
        return pp_profile_intern(fields->profile, "");
    }
    return name;
}

gboolean
pp_fields_flag(PpFields *fields, json_object *object, const char *key)
{
    return json_object_get_boolean(pp_fields_get(fields, object, key, json_type_boolean));
}

guint
pp_fields_index(PpFields *fields, json_object *object, const char *key, guint limit)
{
    double index = pp_fields_as_number(fields, json_object_object_get(object, key), key);

    if (isnan(index)) {
        return PP_NONE;
    }
    if (index < 0 || index >= limit || index != floor(index)) {
        pp_fields_fail(fields, key, "is %s, but must be a whole number from 0 and below %u",
                       pp_exact(index).text, limit);
        return PP_NONE;
    }
    return (guint)index;
}

guint
pp_fields_count(PpFields *fields, json_object *object, const char *key)
{
    guint count = pp_fields_index(fields, object, key, PP_NONE);

    return count == PP_NONE ? 0 : count;
}

guint
pp_fields_choice(PpFields *fields, json_object *object, const char *key, const char *const *choices,
                 guint count)
{
    const char *text = pp_fields_text(fields, object, key);

    for (guint i = 0; text != NULL && i < count; i++) {
        if (g_strcmp0(choices[i], text) == 0) {
            return i;
        }
    }
    if (text != NULL) {
        pp_fields_fail(fields, key, "has the unknown value \"%.40s\"", text);
    }
    return PP_NONE;
}
