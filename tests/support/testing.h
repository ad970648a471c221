#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <glib.h>
#include <math.h>

#define PP_TEST(name) static void name(G_GNUC_UNUSED void **state)

#define assert_near(actual, expected, tolerance)                                                   \
    pp_test_near(#actual, actual, expected, tolerance, __FILE__, __LINE__)
#define assert_contains(text, part) pp_test_contains(text, part, TRUE, __FILE__, __LINE__)
#define assert_lacks(text, part) pp_test_contains(text, part, FALSE, __FILE__, __LINE__)

void pp_test_near(const char *what, double actual, double expected, double tolerance,
                  const char *file, int line);
void pp_test_contains(const char *text, const char *part, gboolean wanted, const char *file,
                      int line);

/* The caller frees the path of this file of the project. */
char *pp_test_project_path(const char *relative);

/* The same for a file in ../shared. Skips the running test if it is not there. */
char *pp_test_shared_path(const char *relative);
