import { parseConfig, type Config } from '../checks/config';
import type { ProjectFiles } from '../core/project-files';
import type { Repository } from '../git/repository';
import type { Layout } from '../store/layout';
import { findIncludedFiles, type IncludedFiles } from './included-files';

/** A repository with one run's copy of its settings: all that is needed to furnish a worktree. */
export interface Project {
  repository: Repository;
  layout: Layout;
  openedFolder: string;
  files: ProjectFiles;
  config: Config;
  included: IncludedFiles;
}

export async function loadProject(
  repository: Repository,
  layout: Layout,
  openedFolder: string,
  files: ProjectFiles,
): Promise<Project> {
  const config = parseConfig(files.config);
  return {
    repository,
    layout,
    openedFolder,
    files,
    config,
    included: await findIncludedFiles(repository.root, files.include),
  };
}
