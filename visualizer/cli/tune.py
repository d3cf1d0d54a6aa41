"""slicewise tune"""

from visualizer.cli import options, terminal
from visualizer.cli.options import Settings


@options.command
@options.truth
@options.submissions
@options.trust
@options.seed
@options.as_json
@options.with_settings
def tune(settings: Settings, as_json: bool) -> None:
    """Run the experiments of the metric's authors on your data."""
    from visualizer.findings.blank_pie_words import card_caveats
    from visualizer.tuning.experiments import NOISE_SCALES, THRESHOLDS, baseline_note, total_sentence

    tuning = settings.open(with_map=False).tune()
    with terminal.passing_progress():
        content = tuning.to_dict()
    if as_json:
        terminal.show_json(content)
        return
    for sentence in [*map(total_sentence, tuning.cards), *card_caveats(tuning.cards[0])]:
        terminal.show_text(sentence)
    terminal.show()
    terminal.show_text(baseline_note(tuning.settings.max_records))
    terminal.show(f"Mean score of the baseline at noise scales {' / '.join(f'{scale:g}' for scale in NOISE_SCALES)}\n")
    terminal.show_table(
        ["FT", "Natural log", "Base 2"],
        [
            [
                f"{threshold:g}",
                *(" / ".join(f"{mean:.3f}" for mean in tuning.noise.means[base][threshold]) for base in "e2"),
            ]
            for threshold in THRESHOLDS
        ],
    )
    if tuning.sampling:
        terminal.show(f"\nThe 50% sampling benchmark is {tuning.sampling.mean:.3f}.")
    for answer in tuning.answers:
        terminal.show_list(answer.question, [answer.sentence])
    terminal.show_list("Does the ranking survive other parameters?", [tuning.robustness.sentence])
