// The files of std/, which the build embeds. The list ends with a null path.
#ifndef BOSSKIT_COMPILER_STD_FILES_H
#define BOSSKIT_COMPILER_STD_FILES_H

#include "bosskit/bosskit.h"

extern const bk_source bki_std_files[];

#endif
