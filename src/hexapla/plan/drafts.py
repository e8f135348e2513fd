"""What the final models and the drafts need."""

from pathlib import Path

from hexapla.config.project import Project
from hexapla.direction import Direction
from hexapla.draft.requests import candidates, draft_direction
from hexapla.errors import HexaplaError
from hexapla.plan.needs import Need, Needs
from hexapla.trainings import parallel_directions, training_of


def check_draft(project: Project, name: str) -> None:
    direction = draft_direction(project, name)
    if direction.source == direction.target:
        raise HexaplaError(f"its source and its target are both in {direction.source}.")
    if not candidates(project, direction):
        raise HexaplaError(f"no experiment translates {direction}. Add it to `directions`.")


class DraftNeeds:
    """As `Needs`. Any condition may win, so a final model needs what each of them does."""

    def __init__(self, needs: Needs) -> None:
        self.needs, self.project, self.layout = needs, needs.project, needs.layout

    def final_model(self, name: str) -> Need:
        project, layout = self.project, self.layout
        files, settings = [layout.aligned_bibles], {}
        for condition in candidates(project, Direction.parse(name)):
            training = training_of(project, condition)
            trained = self.needs.train(str(training))
            files += [layout.scores(condition), layout.model(condition), *map(Path, trained.files)]
            files += map(layout.corpus, parallel_directions(project, training))
            settings[str(condition)] = trained.settings
        return Need.of(files, settings, project.choose_by)

    def before_final_model(self, name: str) -> list[str]:
        conditions = candidates(self.project, Direction.parse(name))
        trainings = {str(training_of(self.project, condition)) for condition in conditions}
        return sorted({file for each in trainings for file in self.needs.before_training(each)})

    def draft(self, name: str) -> Need:
        request = self.project.drafts[name]
        model = self.layout.final_model(draft_direction(self.project, name))
        bibles = map(self.layout.extracted, (request.source, request.target))
        return Need.of([model, *bibles], request)
