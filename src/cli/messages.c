#include <errno.h>
#include <stdio.h>
#include <unistd.h>

#include "command.h"
#include "progress.h"

ExitStatus
report_mistake(const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    progress_clear();
    fprintf(stderr, "perfplate: %s\n", message);
    return EXIT_ERROR;
}

ExitStatus
report_error(PpError *error)
{
    report_mistake("%s", pp_error_message(error));
    pp_error_free(error);
    return EXIT_ERROR;
}

void
report_warning(const char *warning)
{
    if (warning != NULL) {
        report_mistake("warning: %s", warning);
    }
}

ExitStatus
print_bytes(const char *bytes, size_t size)
{
    progress_clear();
    if (fwrite(bytes, 1, size, stdout) == size && fflush(stdout) == 0) {
        return EXIT_DONE;
    }
    /* A reader such as `head` has all that it wants, and needs no message. */
    return errno == EPIPE
               ? EXIT_ERROR
               : report_mistake("standard output cannot be written: %s", g_strerror(errno));
}

/* GLib aborts once this returns. */
static void
take_fatal_message(const char *domain, GLogLevelFlags level, const char *message, gpointer data)
{
    if (strstr(message, "failed to allocate") != NULL) {
        fputs("perfplate: out of memory; raise the limit (ulimit -v), or pass fewer rows\n",
              stderr);
        _exit(EXIT_ERROR);
    }
    g_log_default_handler(domain, level, message, data);
}

void
report_lack_of_memory_as_error(void)
{
    g_log_set_handler("GLib", G_LOG_LEVEL_ERROR | G_LOG_FLAG_FATAL | G_LOG_FLAG_RECURSION,
                      take_fatal_message, NULL);
}
