// The process's environment variables.
#ifndef APP_PLATFORM_ENVIRONMENT_H
#define APP_PLATFORM_ENVIRONMENT_H

void environment_remove(const char *name);

#endif
