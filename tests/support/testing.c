#include "support/testing.h"

void
pp_test_near(const char *what, double actual, double expected, double tolerance, const char *file,
             int line)
{
    if (fabs(actual - expected) <= tolerance || (isnan(actual) && isnan(expected))) {
        return;
    }
    print_error("%s is %.10g, not %.10g within %g\n", what, actual, expected, tolerance);
    _fail(file, line);
}

void
pp_test_contains(const char *text, const char *part, gboolean wanted, const char *file, int line)
{
    if (text != NULL && (strstr(text, part) != NULL) == wanted) {
        return;
    }
    print_error("\"%s\" is %s \"%.600s\"\n", part, wanted ? "not in" : "in",
                text != NULL ? text : "(null)");
    _fail(file, line);
}

char *
pp_test_project_path(const char *relative)
{
    return g_build_filename(PP_PROJECT_DIR, relative, NULL);
}

char *
pp_test_shared_path(const char *relative)
{
    char *path = g_build_filename(PP_PROJECT_DIR, "..", "shared", relative, NULL);

    if (!g_file_test(path, G_FILE_TEST_EXISTS)) {
        g_clear_pointer(&path, g_free);
        print_message("needs ../shared/%s\n", relative);
        skip();
    }
    return path;
}
