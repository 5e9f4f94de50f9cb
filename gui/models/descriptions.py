"""Each model in a few words."""

from kinner.gui.common.i18n import tr


def descriptions() -> dict[str, str]:
    return {
        "bilstm-cnn-crf": tr("The default: a window CNN beside each character"),
        "cnn-bilstm-crf": tr("Wide character vectors through a CNN"),
        "ma-bilstm-crf": tr("Multi-head attention over characters"),
        "ma-bilstm-crf-words": tr("Attention over words and parts of speech"),
        "bilstm-crf": tr("Baseline without a CNN"),
        "cnn-bilstm": tr("Baseline without a CRF"),
        "bilstm": tr("Baseline that reads both ways"),
        "lstm": tr("Baseline that reads forwards only"),
        "crf": tr("CRFsuite, with no neural network"),
        "hmm": tr("Hidden Markov model"),
        "logistic": tr("The default: the mention and its sentence"),
        "dbn": tr("Deep Belief Net on the mention's characters"),
        "svm": tr("Linear SVM on the mention's characters"),
        "bp": tr("The Deep Belief Net's layers, not pretrained"),
    }
