#include "progress.h"

#include <stdio.h>
#include <unistd.h>

enum {
    TICKS_PER_SECOND = 10,
};

/* A process has one standard error, so it has one of these. */
static struct {
    GMutex lock;
    GThread *ticker;
    char *text;
    gboolean is_on_screen;
} line;

static gpointer
tick(G_GNUC_UNUSED gpointer unused)
{
    for (guint ticks = 1;; ticks++) {
        g_usleep(G_USEC_PER_SEC / TICKS_PER_SECOND);
        g_mutex_lock(&line.lock);
        if (line.text != NULL && ticks >= TICKS_PER_SECOND) {
            fprintf(stderr, "\r\033[K%c %.68s (%u s)", "|/-\\"[ticks % 4], line.text,
                    ticks / TICKS_PER_SECOND);
            line.is_on_screen = TRUE;
        }
        g_mutex_unlock(&line.lock);
    }
    return NULL;
}

void
progress_show(const char *format, ...)
{
    va_list arguments;

    if (!isatty(STDERR_FILENO)) {
        return;
    }
    g_mutex_lock(&line.lock);
    g_free(line.text);
    va_start(arguments, format);
    line.text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    if (line.ticker == NULL) {
        line.ticker = g_thread_try_new("progress", tick, NULL, NULL);
    }
    g_mutex_unlock(&line.lock);
}

void
progress_clear(void)
{
    g_mutex_lock(&line.lock);
    g_clear_pointer(&line.text, g_free);
    if (line.is_on_screen) {
        fputs("\r\033[K", stderr);
        line.is_on_screen = FALSE;
    }
    g_mutex_unlock(&line.lock);
}
