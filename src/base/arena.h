/* An arena owns many small things that all end together. */
#pragma once

#include <glib.h>

typedef struct PpArena PpArena;

PpArena *pp_arena_new(void);
void pp_arena_free(PpArena *arena);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PpArena, pp_arena_free)

/* A negative length copies the whole string. */
const char *pp_arena_copy(PpArena *arena, const char *text, gssize length);
const char *pp_arena_printf(PpArena *arena, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Takes over memory from g_malloc(), and returns it. */
gpointer pp_arena_keep(PpArena *arena, gpointer memory);
#define pp_arena_new0(arena, Type, count) ((Type *)pp_arena_keep(arena, g_new0(Type, count)))
