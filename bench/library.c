/* Times the library's calls on each input, and prints a Markdown row per call. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include <perfplate/perfplate.h>

enum {
    ROUNDS = 7,
    /* The steps before the first format. */
    READ = 0,
    ANALYSE,
    FIRST_FORMAT,
    STEP_COUNT = FIRST_FORMAT + 9,
    MOST_INPUTS = 8,
};

static const char *const steps[STEP_COUNT] = {
    "pp_profile_read",
    "pp_report_new",
    "pdf",
    "html",
    "svg",
    "png",
    "md",
    "tex",
    "csv",
    "json",
    "txt",
};

static double
now_ms(void)
{
    struct timespec time;

    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec * 1e3 + (double)time.tv_nsec / 1e6;
}

static void
time_steps(const char *path, double *least_ms)
{
    PpProfile *profile = pp_profile_new();
    PpReport *report = NULL;
    PpError *error = NULL;
    size_t size;

    for (int step = 0; step < STEP_COUNT; step++) {
        double start = now_ms();

        if (step == READ) {
            pp_profile_read(profile, path, NULL, &error);
        } else if (step == ANALYSE) {
            report = pp_report_new(profile, NULL, &error);
        } else {
            free(pp_report_render(report, steps[step], &size, &error));
        }
        if (error != NULL) {
            fprintf(stderr, "%s\n", pp_error_message(error));
            exit(2);
        }
        least_ms[step] = fmin(least_ms[step], now_ms() - start);
    }
    pp_report_free(report);
    pp_profile_free(profile);
}

int
main(int argc, char **argv)
{
    int count = argc - 1 < MOST_INPUTS ? argc - 1 : MOST_INPUTS;
    double least_ms[MOST_INPUTS][STEP_COUNT];

    for (int input = 0; input < count; input++) {
        for (int step = 0; step < STEP_COUNT; step++) {
            least_ms[input][step] = INFINITY;
        }
        for (int round = 0; round < ROUNDS; round++) {
            time_steps(argv[input + 1], least_ms[input]);
        }
    }
    for (int step = 0; step < STEP_COUNT; step++) {
        printf(step < FIRST_FORMAT ? "| `%s` |" : "| `pp_report_render`, %s |", steps[step]);
        for (int input = 0; input < count; input++) {
            printf(" %.1f ms |", least_ms[input][step]);
        }
        putchar('\n');
    }
    return 0;
}
