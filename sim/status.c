#include "status.h"

#include <stdarg.h>
#include <stdio.h>

void describe_error(shoal_error *error, const char *format, ...) {
    if (error) {
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(error->message, sizeof error->message, format, arguments);
        va_end(arguments);
    }
}

shoal_status hand_over_text(text *written, char **to, shoal_error *error) {
    if (written->failed) {
        text_free(written);
        return FAIL_NO_MEMORY(error);
    }
    *to = written->data;
    return SHOAL_OK;
}

const char *shoal_version(void) {
    return SHOAL_VERSION;
}
