/* Reports a program's own timings: timings FILE.pdf, or .html, .svg, .png and so on. */
#include <perfplate/perfplate.h>
#include <stdio.h>

static bool
add_timings(PpProfile *profile, PpError **error)
{
    /* Of 12.5 s, solve takes 9.1 s: 0.4 s in its loop 1, and 8.2 s in loop 2 inside that. */
    return pp_profile_add_run(profile, "heat", 12.5, error) &&
           pp_profile_add_function(profile, "solve", "heat", 9.1, error) &&
           pp_profile_add_loop(profile, 1, -1, "solve.c", 40, 58, 0.4, error) &&
           pp_profile_add_loop(profile, 2, 1, "solve.c", 42, 55, 8.2, error) &&
           pp_profile_add_function(profile, "exchange_halos", "heat", 2.3, error) &&
           pp_profile_add_function(profile, "write_checkpoint", "heat", 0.8, error);
}

int
main(int argc, char **argv)
{
    PpError *error = NULL;
    PpProfile *profile = pp_profile_new();
    PpReport *report = add_timings(profile, &error) ? pp_report_new(profile, NULL, &error) : NULL;
    const char *path = argc > 1 ? argv[1] : "timings.pdf";
    bool is_written = report != NULL && pp_report_write(report, path, NULL, &error);

    if (is_written) {
        puts(pp_report_headline(report));
    } else {
        fprintf(stderr, "%s\n", pp_error_message(error));
    }
    pp_error_free(error);
    pp_report_free(report);
    pp_profile_free(profile);
    return is_written ? 0 : 1;
}
