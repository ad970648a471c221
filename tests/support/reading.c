#include "support/reading.h"

PpProfile *
profile_of_text(const char *text)
{
    PpProfile *profile = pp_profile_new();
    g_autoptr(GError) error = NULL;

    if (!pp_read_memory(profile, "t.txt", text, strlen(text), PP_READ_NO_HASH, &error)) {
        fail_msg("%s, in:\n%.400s", error->message, text);
    }
    return profile;
}

static char *
whole_path(const char *path)
{
    return g_path_is_absolute(path) ? g_strdup(path) : pp_test_project_path(path);
}

PpProfile *
profile_of_file(const char *path, PpReadFlags flags)
{
    PpProfile *profile = pp_profile_new();
    g_autofree char *whole = whole_path(path);
    g_autoptr(GError) error = NULL;

    if (!pp_read_path(profile, whole, flags, &error)) {
        fail_msg("%s", error->message);
    }
    return profile;
}

static char *
message_of(const PpProfile *profile, const GError *error)
{
    assert_non_null(error);
    assert_int_equal(profile->inputs->len + profile->runs->len, 0);
    return error != NULL ? g_strdup(error->message) : NULL;
}

char *
refusal_of_text(const char *text)
{
    g_autoptr(PpProfile) profile = pp_profile_new();
    g_autoptr(GError) error = NULL;

    assert_false(pp_read_memory(profile, "t.txt", text, strlen(text), PP_READ_NO_HASH, &error));
    return message_of(profile, error);
}

char *
refusal_of_file(const char *path)
{
    g_autoptr(PpProfile) profile = pp_profile_new();
    g_autofree char *whole = whole_path(path);
    g_autoptr(GError) error = NULL;

    assert_false(pp_read_path(profile, whole, PP_READ_NO_HASH, &error));
    return message_of(profile, error);
}

double
measure_named(const GArray *measures, const char *name)
{
    for (guint i = 0; i < measures->len; i++) {
        if (g_str_equal(g_array_index(measures, PpMeasure, i).name, name)) {
            return g_array_index(measures, PpMeasure, i).value;
        }
    }
    return NAN;
}
