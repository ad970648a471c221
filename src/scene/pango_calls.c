#include "scene/pango_calls.h"

#include <dlfcn.h>

#define LOOK_UP(name) *(void **)&calls->name = dlsym(library, #name);

gboolean
pp_pango_open(PpPangoCalls *calls)
{
    void *library = dlopen("libpangoft2-1.0.so.0", RTLD_LAZY);

    if (library == NULL) {
        return FALSE;
    }
    PP_PANGO_CALLS(LOOK_UP)
    return TRUE;
}
