<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="zh_CN" sourcelanguage="en">
<context>
<name>kinner</name>
<message>
<location filename="../../core/entities/register_rows.py" />
<source>Choose the column that has the names.</source>
<translation>请选择名称所在的列。</translation>
</message>
<message>
<location filename="../../core/entities/register_rows.py" />
<source>Choose a label for the register's entities.</source>
<translation>请为名录中的实体选择标签。</translation>
</message>
<message>
<location filename="../../core/entities/register_rows.py" />
<source>The file has no names.</source>
<translation>文件中没有名称。</translation>
</message>
<message>
<location filename="../../core/entities/spreadsheet.py" />
<source>A sheet would have {count:,} columns, more than Excel takes. Export as .csv instead.</source>
<translation>工作表将有 {count:,} 列，超出 Excel 的上限。请改为导出 .csv。</translation>
</message>
<message>
<location filename="../../core/entities/wording.py" />
<source>Mentions</source>
<translation>提及</translation>
</message>
<message>
<location filename="../../core/entities/wording.py" />
<source>Entities</source>
<translation>实体</translation>
</message>
<message>
<location filename="../../core/entities/wording.py" />
<source>Documents</source>
<translation>文档</translation>
</message>
<message>
<location filename="../../core/entities/wording.py" />
<source>{name} (unfinished)</source>
<translation>{name}（未完成）</translation>
</message>
<message>
<location filename="../../core/entities/wording.py" />
<source>Document no.</source>
<translation>文档编号</translation>
</message>
<message>
<location filename="../../core/entities/wording.py" />
<source>Document</source>
<translation>文档</translation>
</message>
<message>
<location filename="../../core/entities/wording.py" />
<source>{name} (document)</source>
<translation>{name}（文档）</translation>
</message>
<message>
<location filename="../../core/entities/wording.py" />
<source>Entity</source>
<translation>实体</translation>
</message>
<message>
<location filename="../../core/entities/wording.py" />
<source>Label</source>
<translation>标签</translation>
</message>
<message>
<location filename="../../core/entities/wording.py" />
<source>Sentence</source>
<translation>句子</translation>
</message>
<message>
<location filename="../../core/entities/wording.py" />
<source>Confidence</source>
<translation>置信度</translation>
</message>
<message>
<location filename="../../core/entities/wording.py" />
<source>Status</source>
<translation>状态</translation>
</message>
<message>
<location filename="../../core/entities/wording.py" />
<source>Start offset</source>
<translation>起始位置</translation>
</message>
<message>
<location filename="../../core/entities/wording.py" />
<source>End offset</source>
<translation>结束位置</translation>
</message>
<message>
<location filename="../../core/entities/wording.py" />
<source>Wording</source>
<translation>原文写法</translation>
</message>
<message>
<location filename="../../core/entities/wording.py" />
<source>Other wordings</source>
<translation>其他写法</translation>
</message>
<message>
<location filename="../../core/entities/wording.py" />
<source>First seen</source>
<translation>首次出现</translation>
</message>
<message>
<location filename="../../core/entities/wording.py" />
<source>Last seen</source>
<translation>最近出现</translation>
</message>
<message>
<location filename="../../core/entities/wording.py" />
<source>First date</source>
<translation>最早日期</translation>
</message>
<message>
<location filename="../../core/entities/wording.py" />
<source>Last date</source>
<translation>最近日期</translation>
</message>
<message>
<location filename="../../core/entities/wording.py" />
<source>Sources</source>
<translation>来源</translation>
</message>
<message>
<location filename="../../core/entities/wording.py" />
<source>Id</source>
<translation>编号</translation>
</message>
<message>
<location filename="../../core/entities/wording.py" />
<source>Note</source>
<translation>备注</translation>
</message>
<message>
<location filename="../../core/entities/wording.py" />
<source>Checked</source>
<translation>已核对</translation>
</message>
<message>
<location filename="../../core/entities/wording.py" />
<source>Accepted in bulk</source>
<translation>批量接受</translation>
</message>
<message>
<location filename="../../core/entities/wording.py" />
<source>Suggested</source>
<translation>模型建议</translation>
</message>
<message>
<location filename="../../core/entities/wording.py" />
<source>{name} (label)</source>
<translation>{name}（标签）</translation>
</message>
<message>
<location filename="../../core/entities/wording.py" />
<source>Sentences</source>
<translation>句子</translation>
</message>
<message>
<location filename="../../core/entities/wording.py" />
<source>Sentences done</source>
<translation>已完成句子</translation>
</message>
<message>
<location filename="../../core/entities/wording.py" />
<source>Tagged by the model</source>
<translation>模型已识别</translation>
</message>
<message>
<location filename="../../core/entities/wording.py" />
<source>Not tagged</source>
<translation>未识别</translation>
</message>
<message>
<location filename="../../core/entities/wording.py" />
<source>Filled: labelled. With a question mark: accepted in bulk, unchecked. Dashed: suggested by the model.</source>
<translation>实底：已标注。带问号：批量接受，尚未核对。虚线框：模型建议。</translation>
</message>
<message>
<location filename="../../core/entities/wording.py" />
<source>{done:,} of {total:,} sentences are done and {tagged:,} are tagged by the model.</source>
<translation>共 {total:,} 句，已完成 {done:,} 句，模型已识别 {tagged:,} 句。</translation>
</message>
<message>
<location filename="../../core/entities/wording.py" />
<source>Unfinished: {count:,} of {total:,} sentences are neither done nor tagged.</source>
<translation>未完成：{total:,} 句中有 {count:,} 句既未完成，也未经模型识别。</translation>
</message>
<message>
<location filename="../../core/entities/wording.py" />
<source>Suggestions are left out, and {count:,} of {total:,} sentences are not done.</source>
<translation>不含建议；{total:,} 句中有 {count:,} 句尚未完成。</translation>
</message>
<message>
<location filename="../../core/entities/wording.py" />
<source>Suggestions below {confidence:.0%} are left out.</source>
<translation>不含置信度低于 {confidence:.0%} 的建议。</translation>
</message>
<message>
<location filename="../../core/entities/wording.py" />
<source>Only the documents of {name}.</source>
<translation>只含 {name} 中的文档。</translation>
</message>
<message>
<location filename="../../core/entities/wording.py" />
<source>Only entities that contain “{text}”.</source>
<translation>只含名称中有“{text}”的实体。</translation>
</message>
<message>
<location filename="../../core/entities/wording.py" />
<source>Only entities labelled {label}.</source>
<translation>只含标签为“{label}”的实体。</translation>
</message>
<message>
<location filename="../../core/entities/wording.py" />
<source>Only entities that are new since {name}.</source>
<translation>只含从 {name} 起新出现的实体。</translation>
</message>
<message>
<location filename="../../core/entities/wording.py" />
<source>Documents without a date are not compared.</source>
<translation>没有日期的文档不参与比较。</translation>
</message>
<message>
<location filename="../../core/entities/wording.py" />
<source>Only entities that are in your register.</source>
<translation>只含名录中已有的实体。</translation>
</message>
<message>
<location filename="../../core/entities/wording.py" />
<source>Only entities that are not in your register.</source>
<translation>只含名录之外的实体。</translation>
</message>
<message>
<location filename="../../core/entities/wording.py" />
<source>Excel opens only the first 1,048,576 rows of a CSV file. An .xlsx export has them all.</source>
<translation>Excel 只能打开 CSV 文件的前 1,048,576 行。导出为 .xlsx 可保留全部内容。</translation>
</message>
<message>
<location filename="../../core/entities/wording.py" />
<source>The model has not learned, and never suggests: {names}.</source>
<translation>模型尚未学过以下标签，不会给出相应建议：{names}。</translation>
</message>
<message>
<location filename="../../core/formats/documents/label_cells.py" />
<source>The list “{cell}” is damaged or cut short.</source>
<translation>列表“{cell}”已损坏或不完整。</translation>
</message>
<message>
<location filename="../../core/formats/documents/office.py" />
<source>{file} is not a kind of file that Kinner can read.</source>
<translation>Kinner 无法读取 {file} 这类文件。</translation>
</message>
<message>
<location filename="../../core/formats/documents/office.py" />
<source>{file} has a password. Save it without one.</source>
<translation>{file} 设有密码。请去掉密码后重新保存。</translation>
</message>
<message>
<location filename="../../core/formats/documents/office.py" />
<source>{file} has no text. If it is a scan, run OCR on it first.</source>
<translation>{file} 中没有文字。如果是扫描件，请先做文字识别。</translation>
</message>
<message>
<location filename="../../core/formats/documents/tables.py" />
<source>{file}, line {line}: A cell's quotes are not closed, or it has over {limit:,} characters.</source>
<translation>{file} 第 {line} 行：单元格的引号未闭合，或超过 {limit:,} 个字符。</translation>
</message>
<message>
<location filename="../../core/formats/documents/tables.py" />
<source>The row has more cells than the {count} columns. Put its text in quotes.</source>
<translation>该行的单元格多于 {count} 列。请给文本加上引号。</translation>
</message>
<message>
<location filename="../../core/formats/json_records/huggingface.py" />
<source>The record has {tokens} tokens but {tags} tags.</source>
<translation>该记录有 {tokens} 个词元，却有 {tags} 个标记。</translation>
</message>
<message>
<location filename="../../core/formats/json_records/huggingface.py" />
<source>The tags are numbers. Give their names in order, such as O,B-PER,I-PER.</source>
<translation>标记是数字。请按顺序给出名称，如 O,B-PER,I-PER。</translation>
</message>
<message>
<location filename="../../core/formats/json_records/huggingface.py" />
<source>Tag {tag} has no name among the {count} given.</source>
<translation>给出的 {count} 个名称中没有标记 {tag} 的名称。</translation>
</message>
<message>
<location filename="../../core/formats/json_records/json_files.py" />
<source>The record's keys and values are not those of the format {format}.</source>
<translation>该记录的键和值不符合 {format} 格式。</translation>
</message>
<message>
<location filename="../../core/formats/json_records/jsonl.py" />
<source>The spans must be a JSON list, not a text that spells one.</source>
<translation>标注必须是 JSON 列表，不能是写成列表样子的字符串。</translation>
</message>
<message>
<location filename="../../core/formats/json_records/label_studio.py" />
<source>The task holds only the address of its text, {address}. Put the text itself in its place.</source>
<translation>这条任务只有文本的地址 {address}，没有文本本身。请把地址换成文本内容。</translation>
</message>
<message>
<location filename="../../core/formats/json_records/mrc.py" />
<source>The span from token {start} to {end} does not fit the {count} tokens.</source>
<translation>从第 {start} 个到第 {end} 个词的标注超出了全部 {count} 个词的范围。</translation>
</message>
<message>
<location filename="../../core/formats/json_records/records.py" />
<source>{file}, line {line}: The JSON is damaged or cut short here.</source>
<translation>{file} 第 {line} 行：JSON 在此处损坏或被截断。</translation>
</message>
<message>
<location filename="../../core/formats/json_records/records.py" />
<source>The text holds half a character (a lone surrogate).</source>
<translation>文本中含有半个字符（孤立的代理项）。</translation>
</message>
<message>
<location filename="../../core/formats/json_records/records.py" />
<source>This is not valid JSON: {reason}.</source>
<translation>这不是有效的 JSON：{reason}。</translation>
</message>
<message>
<location filename="../../core/formats/json_records/records.py" />
<source>A record must be a JSON object with a text.</source>
<translation>每条记录必须是含有文本的 JSON 对象。</translation>
</message>
<message>
<location filename="../../core/formats/json_records/records.py" />
<source>JSON may be nested {limit} levels deep.</source>
<translation>JSON 最多嵌套 {limit} 层。</translation>
</message>
<message>
<location filename="../../core/formats/json_records/records.py" />
<source>The record has no text under “{key}”.</source>
<translation>该记录的“{key}”下没有文本。</translation>
</message>
<message>
<location filename="../../core/formats/marked/brat.py" />
<source>A span's line must be like: T1, a tab, LOC 0 5.</source>
<translation>标注行的格式应为：T1、制表符、LOC 0 5。</translation>
</message>
<message>
<location filename="../../core/formats/marked/ccks2017.py" />
<source>A span's line needs text, start, end and label.</source>
<translation>标注行需要文本、起点、终点和标签。</translation>
</message>
<message>
<location filename="../../core/formats/marked/chip.py" />
<source>A span needs two whole numbers and a label, not {span}.</source>
<translation>一处标注需要两个整数和一个标签，而不是 {span}。</translation>
</message>
<message>
<location filename="../../core/formats/marked/inline.py" />
<source>“{mark}” closes a span that was not opened.</source>
<translation>“{mark}”缺少对应的起始标记。</translation>
</message>
<message>
<location filename="../../core/formats/marked/pubtator.py" />
<source>This is no line of PubTator.</source>
<translation>这一行不符合 PubTator 格式。</translation>
</message>
<message>
<location filename="../../core/formats/marked/standoff.py" />
<source>{file} needs {other} in the same folder.</source>
<translation>{file} 需要同一文件夹中的 {other}。</translation>
</message>
<message>
<location filename="../../core/formats/marked/word_tags.py" />
<source>“{word}” has no tag after a slash.</source>
<translation>“{word}”后面缺少斜杠和标记。</translation>
</message>
<message>
<location filename="../../core/formats/offsets.py" />
<source>The span from {start} to {end} should be “{quote}”, but the text there is “{found}”.</source>
<translation>从 {start} 到 {end} 的标注应为“{quote}”，但该处的文字是“{found}”。</translation>
</message>
<message>
<location filename="../../core/formats/options.py" />
<source>Bad records skipped: {count:,}.</source>
<translation>已跳过的错误记录：{count:,} 条。</translation>
</message>
<message>
<location filename="../../core/formats/options.py" />
<source>Files skipped because they hold no text to import: {count:,}.</source>
<translation>因没有可导入的文字而跳过的文件：{count:,} 个。</translation>
</message>
<message>
<location filename="../../core/formats/options.py" />
<source>Files skipped from where they could not be read: {count:,}.</source>
<translation>自无法读取处起被跳过的文件：{count:,} 个。</translation>
</message>
<message>
<location filename="../../core/formats/options.py" />
<source>Lines of title above the records left out: {count:,}.</source>
<translation>记录上方未导入的标题：{count:,} 行。</translation>
</message>
<message>
<location filename="../../core/formats/options.py" />
<source>Rejected or cancelled records, whose spans were left out: {count:,}.</source>
<translation>被拒绝或取消、其标注未导入的记录：{count:,} 条。</translation>
</message>
<message>
<location filename="../../core/formats/options.py" />
<source>Relations left out: {count:,}.</source>
<translation>未保留的关系：{count:,} 条。</translation>
</message>
<message>
<location filename="../../core/formats/options.py" />
<source>Spans in fragments, kept as one stretch of text: {count:,}.</source>
<translation>不连续的标注，已从首段到末段存为一整处：{count:,} 处。</translation>
</message>
<message>
<location filename="../../core/formats/options.py" />
<source>Attributes of spans left out: {count:,}.</source>
<translation>未保留的标注属性：{count:,} 个。</translation>
</message>
<message>
<location filename="../../core/formats/options.py" />
<source>Other kinds or layers of annotation left out: {count:,}.</source>
<translation>未保留的其他类型或层次的标注：{count:,} 处。</translation>
</message>
<message>
<location filename="../../core/formats/options.py" />
<source>Further annotations of the same text left out: {count:,}.</source>
<translation>未保留的同一文本的其他标注版本：{count:,} 份。</translation>
</message>
<message>
<location filename="../../core/formats/options.py" />
<source>Texts on which annotators disagree, whose disputed spans became suggestions: {count:,}.</source>
<translation>标注者意见不一的文本（有分歧的标注已转为建议）：{count:,} 篇。</translation>
</message>
<message>
<location filename="../../core/formats/options.py" />
<source>Spans of nothing but white space left out: {count:,}.</source>
<translation>只含空白而未保留的标注：{count:,} 处。</translation>
</message>
<message>
<location filename="../../core/formats/options.py" />
<source>Entities left out because their text lacks them: {count:,}.</source>
<translation>在文本中找不到而未导入的实体：{count:,} 个。</translation>
</message>
<message>
<location filename="../../core/formats/options.py" />
<source>Records whose spans follow an emoji or a rare character and may be shifted: {count:,}. Please check them.</source>
<translation>标注位于表情符号或生僻字之后、可能有偏移的记录：{count:,} 条。请检查。</translation>
</message>
<message>
<location filename="../../core/formats/options.py" />
<source>Records edited since their export, whose sentences were split anew: {count:,}.</source>
<translation>导出后被修改过、已重新分句的记录：{count:,} 条。</translation>
</message>
<message>
<location filename="../../core/formats/options.py" />
<source>PDF pages without text, such as scans: {count:,}.</source>
<translation>没有文字的 PDF 页面（如扫描页）：{count:,} 页。</translation>
</message>
<message>
<location filename="../../core/formats/options.py" />
<source>Sentences left out because they are not done: {count:,}.</source>
<translation>因尚未完成而未导出的句子：{count:,} 句。</translation>
</message>
<message>
<location filename="../../core/formats/options.py" />
<source>Sentences left out because they were done before a label was added: {count:,}.</source>
<translation>因完成后又新增了标签而未导出的句子：{count:,} 句。</translation>
</message>
<message>
<location filename="../../core/formats/options.py" />
<source>Sentences that are not done for every label, written to keep their documents whole: {count:,}. Other tools cannot tell them from done ones.</source>
<translation>尚未就全部标签完成、但为保持文档完整而一并导出的句子：{count:,} 句。其他工具无法将它们与已完成的句子区分开。</translation>
</message>
<message>
<location filename="../../core/formats/options.py" />
<source>Nested or overlapping spans left out: {count:,}.</source>
<translation>未保留的嵌套或重叠标注：{count:,} 处。</translation>
</message>
<message>
<location filename="../../core/formats/options.py" />
<source>Suggestions left out: {count:,}.</source>
<translation>未保留的建议：{count:,} 条。</translation>
</message>
<message>
<location filename="../../core/formats/options.py" />
<source>Spans whose label had white space changed to _: {count:,}.</source>
<translation>标签中的空白被改为 _ 的标注：{count:,} 处。</translation>
</message>
<message>
<location filename="../../core/formats/options.py" />
<source>Notes left out: {count:,}.</source>
<translation>未保留的备注：{count:,} 条。</translation>
</message>
<message>
<location filename="../../core/formats/options.py" />
<source>Parts of the split that are empty for lack of documents: {count:,}.</source>
<translation>因文档太少而为空的划分：{count:,} 份。</translation>
</message>
<message>
<location filename="../../core/formats/options.py" />
<source>{file}, line {line}: {cause}</source>
<translation>{file} 第 {line} 行：{cause}</translation>
</message>
<message>
<location filename="../../core/formats/options.py" />
<source>{file}, line {line} looks labelled, in a way that Kinner cannot read: “{found}”. Convert the file to JSONL or BIO. To import it as plain text without labels, choose the format {title} (--format {format}).</source>
<translation>{file} 第 {line} 行似乎带有标注，但 Kinner 无法读取这种写法：“{found}”。请先转换为 JSONL 或 BIO。若要不带标注、按纯文本导入，请把格式选为 {title}（--format {format}）。</translation>
</message>
<message>
<location filename="../../core/formats/options.py" />
<source>Choose the column of {file} that holds the text. Its columns are: {columns}.</source>
<translation>请选择 {file} 中存放文本的列。各列为：{columns}。</translation>
</message>
<message>
<location filename="../../core/formats/output.py" />
<source>{file} is a folder. Choose a file name.</source>
<translation>{file} 是文件夹。请指定文件名。</translation>
</message>
<message>
<location filename="../../core/formats/output.py" />
<source>The folder {folder} does not exist.</source>
<translation>文件夹 {folder} 不存在。</translation>
</message>
<message>
<location filename="../../core/formats/output.py" />
<source>{file} is part of the input. Choose another name.</source>
<translation>{file} 是输入的一部分。请换一个名称。</translation>
</message>
<message>
<location filename="../../core/formats/output.py" />
<source>{file} is not an ordinary file. Choose another name.</source>
<translation>{file} 不是普通文件。请换一个名称。</translation>
</message>
<message>
<location filename="../../core/formats/output.py" />
<source>{file} is a project or a database. Choose another name.</source>
<translation>{file} 是项目或数据库。请换一个名称。</translation>
</message>
<message>
<location filename="../../core/formats/output.py" />
<source>{folder} is in use. Choose a new or empty folder.</source>
<translation>{folder} 已被占用。请选择新的或空的文件夹。</translation>
</message>
<message>
<location filename="../../core/formats/reading.py" />
<source>{file} holds no files.</source>
<translation>{file} 中没有文件。</translation>
</message>
<message>
<location filename="../../core/formats/reading.py" />
<source>There is no encoding “{name}”. Try utf-8, gb18030 or utf-16.</source>
<translation>没有“{name}”这种编码。可以试试 utf-8、gb18030 或 utf-16。</translation>
</message>
<message>
<location filename="../../core/formats/reading.py" />
<source>{file} is a ZIP in a ZIP. Unpack it first.</source>
<translation>{file} 是压缩包里的压缩包。请先解压。</translation>
</message>
<message>
<location filename="../../core/formats/reading.py" />
<source>{file} is not in the format {format}.</source>
<translation>{file} 不是 {format} 格式。</translation>
</message>
<message>
<location filename="../../core/formats/registry.py" />
<source>There is no format “{name}”. Choose one of: {names}.</source>
<translation>没有“{name}”这种格式。可选：{names}。</translation>
</message>
<message>
<location filename="../../core/formats/sources/limits.py" />
<source>{file} is larger than the limit of {limit:,} MB for its kind. Split the file.</source>
<translation>{file} 超过了此类文件 {limit:,} MB 的上限。请拆分文件。</translation>
</message>
<message>
<location filename="../../core/formats/sources/limits.py" />
<source>A document may have {limit:,} characters. Split the text.</source>
<translation>一篇文档最多 {limit:,} 个字符。请拆分文本。</translation>
</message>
<message>
<location filename="../../core/formats/sources/limits.py" />
<source>{file} would unpack to {size:,} MB in {count:,} files. The limits are {limit:,} MB, {ratio} times its own size and {members:,} files.</source>
<translation>{file} 解压后有 {count:,} 个文件，共 {size:,} MB。上限是 {limit:,} MB、自身大小的 {ratio} 倍和 {members:,} 个文件。</translation>
</message>
<message>
<location filename="../../core/formats/sources/source.py" />
<source>{file} is an old Office file or has a password. Save it as .docx or .xlsx.</source>
<translation>{file} 是旧版 Office 文件或设有密码。请另存为 .docx 或 .xlsx。</translation>
</message>
<message>
<location filename="../../core/formats/sources/source.py" />
<source>{file} is damaged or cut short. Save or download it again.</source>
<translation>{file} 已损坏或不完整。请重新保存或下载。</translation>
</message>
<message>
<location filename="../../core/formats/sources/source.py" />
<source>{file}, line {line}: This is not {encoding} text. Choose the file's encoding, or save it as UTF-8.</source>
<translation>{file} 第 {line} 行：这不是 {encoding} 文本。请选择文件的编码，或另存为 UTF-8。</translation>
</message>
<message>
<location filename="../../core/formats/sources/source.py" />
<source>{file} has a line or record of over {limit:,} characters. Split it.</source>
<translation>{file} 中有一行或一条记录超过 {limit:,} 个字符。请拆分。</translation>
</message>
<message>
<location filename="../../core/formats/sources/source.py" />
<source>The span from {start} to {end} does not fit the text of {length} characters.</source>
<translation>从 {start} 到 {end} 的标注与长 {length} 个字符的文本不符。</translation>
</message>
<message>
<location filename="../../core/formats/sources/source.py" />
<source>The span from {start} to {end} has no label.</source>
<translation>从 {start} 到 {end} 的标注没有标签。</translation>
</message>
<message>
<location filename="../../core/formats/sources/walking.py" />
<source>{file} is not an ordinary file.</source>
<translation>{file} 不是普通文件。</translation>
</message>
<message>
<location filename="../../core/formats/tags.py" />
<source>“{tag}” is not a tag such as O, B-PER or I-PER.</source>
<translation>“{tag}”不是 O、B-PER、I-PER 这样的标记。</translation>
</message>
<message>
<location filename="../../core/formats/tokens/conll.py" />
<source>This line needs a token and its tag in {count} columns.</source>
<translation>这一行应有 {count} 列，包含词元及其标记。</translation>
</message>
<message>
<location filename="../../core/formats/tokens/conllu.py" />
<source>A word's line needs its number and nine more columns.</source>
<translation>每个词的一行应有序号和另外九列。</translation>
</message>
<message>
<location filename="../../core/formats/tokens/docbin.py" />
<source>This format needs spaCy. Install Kinner with its extra “spacy”.</source>
<translation>此格式需要 spaCy。请安装带“spacy”附加项的 Kinner。</translation>
</message>
<message>
<location filename="../../core/formats/tokens/webanno.py" />
<source>The token is not at its offsets in the sentence.</source>
<translation>词元不在句中其偏移量所指的位置。</translation>
</message>
<message>
<location filename="../../core/formats/tokens/webanno.py" />
<source>This is no line of WebAnno TSV 3.</source>
<translation>这一行不符合 WebAnno TSV 3 格式。</translation>
</message>
<message>
<location filename="../../core/formats/triple_wording.py" />
<source>Relations</source>
<translation>关系</translation>
</message>
<message>
<location filename="../../core/formats/triple_wording.py" />
<source>Head entity</source>
<translation>头实体</translation>
</message>
<message>
<location filename="../../core/formats/triple_wording.py" />
<source>Head label</source>
<translation>头实体标签</translation>
</message>
<message>
<location filename="../../core/formats/triple_wording.py" />
<source>Relation type</source>
<translation>关系类型</translation>
</message>
<message>
<location filename="../../core/formats/triple_wording.py" />
<source>Tail entity</source>
<translation>尾实体</translation>
</message>
<message>
<location filename="../../core/formats/triple_wording.py" />
<source>Tail label</source>
<translation>尾实体标签</translation>
</message>
<message>
<location filename="../../core/formats/triple_wording.py" />
<source>Origin</source>
<translation>来源</translation>
</message>
<message>
<location filename="../../core/formats/triple_wording.py" />
<source>Head offset</source>
<translation>头实体位置</translation>
</message>
<message>
<location filename="../../core/formats/triple_wording.py" />
<source>Tail offset</source>
<translation>尾实体位置</translation>
</message>
<message>
<location filename="../../core/formats/triple_wording.py" />
<source>Head wording</source>
<translation>头实体原文</translation>
</message>
<message>
<location filename="../../core/formats/triple_wording.py" />
<source>Tail wording</source>
<translation>尾实体原文</translation>
</message>
<message>
<location filename="../../core/formats/triple_wording.py" />
<source>Head id</source>
<translation>头实体编号</translation>
</message>
<message>
<location filename="../../core/formats/triple_wording.py" />
<source>Tail id</source>
<translation>尾实体编号</translation>
</message>
<message>
<location filename="../../core/formats/triple_wording.py" />
<source>Person: {name}</source>
<translation>标注人：{name}</translation>
</message>
<message>
<location filename="../../core/formats/triple_wording.py" />
<source>Dictionary: {name}</source>
<translation>词典：{name}</translation>
</message>
<message>
<location filename="../../core/formats/triple_wording.py" />
<source>Model: {name}</source>
<translation>模型：{name}</translation>
</message>
<message>
<location filename="../../core/formats/triple_wording.py" />
<source>File: {name}</source>
<translation>文件：{name}</translation>
</message>
<message>
<location filename="../../core/formats/writing.py" />
<source>The name {file} does not tell the format. End it in .jsonl, or choose one of: {names}.</source>
<translation>无法从文件名 {file} 判断格式。请以 .jsonl 结尾，或从中选择：{names}。</translation>
</message>
<message>
<location filename="../../core/formats/writing.py" />
<source>A split needs three shares of zero or more, such as 80, 10 and 10.</source>
<translation>划分需要三个不小于零的比例，如 80、10、10。</translation>
</message>
<message>
<location filename="../../core/gensim_build.py" />
<source>Word vectors and Doc2Vec need gensim. To get it, install a C++ compiler and run: {command}</source>
<translation>词向量和 Doc2Vec 需要 gensim。请先安装 C++ 编译器，再运行：{command}</translation>
</message>
<message>
<location filename="../../core/relations/training.py" />
<source>Learning relations from {count} sentences</source>
<translation>正在从 {count} 个句子学习关系</translation>
</message>
<message>
<location filename="../../core/review/mistakes.py" />
<source>A model that never saw this sentence is {p:.0%} sure of the fix.</source>
<translation>未见过此句的模型对这处修正有 {p:.0%} 的把握。</translation>
</message>
<message>
<location filename="../../core/review/mistakes.py" />
<source>A model that never saw this sentence finds the span unlikely.</source>
<translation>未见过此句的模型认为这处标注不太可能成立。</translation>
</message>
<message>
<location filename="../../core/review/mistakes.py" />
<source>You labelled “{text}” as {label} elsewhere: {count}×.</source>
<translation>你在别处 {count} 次将“{text}”标为 {label}。</translation>
</message>
<message>
<location filename="../../core/review/mistakes.py" />
<source>You left “{text}” unmarked elsewhere: {count}×.</source>
<translation>你在别处 {count} 次未标注“{text}”。</translation>
</message>
<message>
<location filename="../../core/review/mistakes.py" />
<source>An edge cuts a word or takes in punctuation.</source>
<translation>边界切断了词语，或带上了标点。</translation>
</message>
<message>
<location filename="../../core/review/mistakes.py" />
<source>The edge may have slipped by one character.</source>
<translation>边界可能偏了一个字。</translation>
</message>
<message>
<location filename="../../core/review/mistakes.py" />
<source>The name alone reads more like {label}.</source>
<translation>单看名称，更像是 {label}。</translation>
</message>
<message>
<location filename="../../core/scoring/estimate.py" />
<source>A score needs {sentences} done sentences that you have checked, spread over at least {documents} documents. Names repeat within a document, so fewer would flatter the model.</source>
<translation>评分需要 {sentences} 个经你核对的已完成句子，且分布在至少 {documents} 篇文档中。同一篇文档里名称会反复出现，文档太少会使得分虚高。</translation>
</message>
<message>
<location filename="../../core/suggesting/local_server.py" />
<source>“{address}” is not an address on this machine, so your text is not sent there. It must begin with http://localhost, http://127.0.0.1 or http://[::1].</source>
<translation>“{address}”不是本机地址，你的文本不会发往那里。地址必须以 http://localhost、http://127.0.0.1 或 http://[::1] 开头。</translation>
</message>
<message>
<location filename="../../core/suggesting/local_server.py" />
<source>The server at {address} has no model on this machine. Load one there first.</source>
<translation>{address} 上的服务没有本机模型，请先在其中加载一个。</translation>
</message>
<message>
<location filename="../../core/suggesting/local_server.py" />
<source>{name} runs in a cloud, so your text is not sent to it. Choose a model that runs on this machine.</source>
<translation>{name} 在云端运行，你的文本不会发给它。请选择在本机运行的模型。</translation>
</message>
<message>
<location filename="../../core/suggesting/local_server.py" />
<source>The server at {address} does not answer. Start it, or check the address.</source>
<translation>{address} 上的服务没有响应。请启动它，或检查地址。</translation>
</message>
<message>
<location filename="../../core/suggesting/local_server.py" />
<source>The server at {address} does not reply in the OpenAI style. Such an address usually ends in /v1.</source>
<translation>{address} 上的服务不兼容 OpenAI 接口。这类地址通常以 /v1 结尾。</translation>
</message>
<message>
<location filename="../../core/suggesting/local_server.py" />
<source>The server at {address} redirects to another address, which is never followed. Give the model server's own address.</source>
<translation>{address} 上的服务要求跳转到别的地址，Kinner 不会跟随跳转。请填写模型服务本身的地址。</translation>
</message>
<message>
<location filename="../../core/suggesting/local_server.py" />
<source>The server at {address} replied with the error {status}: {said}</source>
<translation>{address} 上的服务返回错误 {status}：{said}</translation>
</message>
<message>
<location filename="../../core/suggesting/ready_made.py" />
<source>{name} has no model.safetensors. Weights in other formats can hold programs, so they are not loaded.</source>
<translation>{name} 没有 model.safetensors。其他格式的权重可能夹带程序，因此不会加载。</translation>
</message>
<message>
<location filename="../../core/suggesting/ready_made.py" />
<source>{name} is not a model that finds entities. Choose one for token classification whose config.json names tags such as O and B-PER.</source>
<translation>{name} 不是实体识别模型。请选择 token classification 模型，其 config.json 中应列有 O、B-PER 之类的标记。</translation>
</message>
<message>
<location filename="../../core/suggesting/token_classifier.py" />
<source>The model {name} cannot be loaded: {cause}</source>
<translation>无法加载模型 {name}：{cause}</translation>
</message>
<message>
<location filename="../../core/tagging/encoder/downloading.py" />
<source>Downloading {name} ({size} MB)</source>
<translation>正在下载 {name}（{size} MB）</translation>
</message>
<message>
<location filename="../../core/tagging/encoder/downloading.py" />
<source>The download broke off at {done} of {size} MB. Start it again, from any mirror, and it goes on from there.</source>
<translation>下载在 {done} MB 处中断（共 {size} MB）。再次下载会从断点继续，换用其他镜像也可以。</translation>
</message>
<message>
<location filename="../../core/tagging/encoder/downloading.py" />
<source>{endpoint} has no public encoder named {name}, with a tokenizer and with model.safetensors or pytorch_model.bin. Check the name.</source>
<translation>{endpoint} 上没有名为 {name} 的公开编码器（须带分词器，以及 model.safetensors 或 pytorch_model.bin）。请检查名称。</translation>
</message>
<message>
<location filename="../../core/tagging/encoder/downloading.py" />
<source>Could not get {name} from {endpoint} through the proxy {proxy}. Check the proxy, or copy the encoder's folder from another machine and install it from there.</source>
<translation>无法通过代理 {proxy} 从 {endpoint} 获取 {name}。请检查代理，或从另一台电脑复制编码器文件夹后安装。</translation>
</message>
<message>
<location filename="../../core/tagging/encoder/downloading.py" />
<source>Could not get {name} from {endpoint}. Choose a mirror (on the command line, with HF_ENDPOINT), or copy the encoder's folder from another machine and install it from there.</source>
<translation>无法从 {endpoint} 获取 {name}。请选择一个镜像（命令行中用 HF_ENDPOINT 指定），或从其他电脑复制编码器文件夹后安装。</translation>
</message>
<message>
<location filename="../../core/tagging/encoder/encoder_files.py" />
<source>This model was trained on the encoder {name}, which is missing here or has other weights. Get it with `kinner encoder`, or retrain.</source>
<translation>此模型基于编码器 {name} 训练，但本机没有该编码器，或其权重不同。请用 `kinner encoder` 获取，或重新训练。</translation>
</message>
<message>
<location filename="../../core/tagging/encoder/encoder_files.py" />
<source>{folder} holds no encoder: it needs config.json, and model.safetensors or pytorch_model.bin.</source>
<translation>{folder} 中没有编码器：需要 config.json，以及 model.safetensors 或 pytorch_model.bin。</translation>
</message>
<message>
<location filename="../../core/tagging/encoder/encoder_files.py" />
<source>The encoder in {folder} has no tokenizer, so it can read no word. Copy its tokenizer.json or vocab.txt there too.</source>
<translation>{folder} 中的编码器缺少分词器，无法识别任何词。请把它的 tokenizer.json 或 vocab.txt 也复制进去。</translation>
</message>
<message>
<location filename="../../core/tagging/encoder/features.py" />
<source>Reading {count} sentences</source>
<translation>正在读取 {count} 个句子</translation>
</message>
<message>
<location filename="../../core/tagging/encoder/features.py" />
<source>The encoder in {folder} cannot be loaded: {cause}</source>
<translation>无法加载 {folder} 中的编码器：{cause}</translation>
</message>
<message>
<location filename="../../core/tagging/model_files.py" />
<source>This model comes from a newer Kinner. Update Kinner to use it.</source>
<translation>此模型来自较新版本的 Kinner，请先更新 Kinner。</translation>
</message>
<message>
<location filename="../../core/tagging/model_files.py" />
<source>{folder} is not an exported model: it has no model.json.</source>
<translation>{folder} 不是导出的模型：其中没有 model.json。</translation>
</message>
<message>
<location filename="../../core/tagging/model_files.py" />
<source>The model is damaged. Retrain, or export it again. No label is affected.</source>
<translation>模型已损坏，请重新训练或重新导出。标注不受影响。</translation>
</message>
<message>
<location filename="../../core/tagging/recipes.py" />
<source>There is no model {name}. Choose from: {names}.</source>
<translation>没有名为 {name} 的模型。可选：{names}。</translation>
</message>
<message>
<location filename="../../core/tagging/recipes.py" />
<source>There is nothing to learn from yet. Label some entities and mark their sentences done, then retrain.</source>
<translation>还没有可供学习的内容。请先标注一些实体，将所在句子标为完成，再重新训练。</translation>
</message>
<message>
<location filename="../../core/tagging/self_training.py" />
<source>Learning from {count} unlabelled sentences</source>
<translation>正在从 {count} 个未标注句子中学习</translation>
</message>
<message>
<location filename="../../core/tagging/student.py" />
<source>Teaching the fast model</source>
<translation>正在训练快速模型</translation>
</message>
<message>
<location filename="../../core/tagging/training.py" />
<source>Training on {count} sentences</source>
<translation>正在用 {count} 个句子训练</translation>
</message>
<message>
<location filename="../../core/text/matching.py" />
<source>The pattern is not valid: {reason}.</source>
<translation>正则表达式无效：{reason}。</translation>
</message>
<message>
<location filename="../../core/text/matching.py" />
<source>A pattern may have {limit:,} characters. Put long lists in a dictionary.</source>
<translation>一条规则最多 {limit:,} 个字符。较长的词表请放入词典。</translation>
</message>
<message>
<location filename="../../core/text/matching.py" />
<source>A pattern may repeat something {limit:,} times.</source>
<translation>规则中的重复次数最多为 {limit:,}。</translation>
</message>
<message>
<location filename="../../core/text/review_filter.py" />
<source>Too short</source>
<translation>过短</translation>
</message>
<message>
<location filename="../../core/text/review_filter.py" />
<source>Too long</source>
<translation>过长</translation>
</message>
<message>
<location filename="../../core/text/review_filter.py" />
<source>Unrelated to the product</source>
<translation>与商品无关</translation>
</message>
<message>
<location filename="../../core/text/review_filter.py" />
<source>The shortest length, {shortest}, is above the longest, {longest}.</source>
<translation>最短长度 {shortest} 大于最长长度 {longest}。</translation>
</message>
<message>
<location filename="../../core/text/term_lists.py" />
<source>The file has no terms.</source>
<translation>文件中没有词条。</translation>
</message>
<message>
<location filename="../../core/text/term_lists.py" />
<source>“{start}…” is too long for a term. Is this a term list?</source>
<translation>“{start}…”作为词条太长了。这是词表吗？</translation>
</message>
<message>
<location filename="../../core/text/term_lists.py" />
<source>That column has over {limit} different labels. Choose another.</source>
<translation>该列有超过 {limit} 种标签。请另选一列。</translation>
</message>
<message>
<location filename="../../core/transfer/choosing_k.py" />
<source>Trying: {choice}</source>
<translation>正在尝试：{choice}</translation>
</message>
<message>
<location filename="../../core/transfer/index.py" />
<source>Indexing the general corpus</source>
<translation>正在为通用语料建立索引</translation>
</message>
<message>
<location filename="../../core/transfer/trials.py" />
<source>Nothing is borrowed until done sentences in {count} documents can show whether it helps.</source>
<translation>已完成的句子分布到 {count} 篇文档后，才能判断借用是否有效；在此之前不借用。</translation>
</message>
<message>
<location filename="../../core/transfer/trials.py" />
<source>Borrowing did not clearly help, so nothing is borrowed.</source>
<translation>借用没有带来明显提升，因此不借用。</translation>
</message>
<message>
<location filename="../../core/transfer/trials.py" />
<source>{choice} did best on held-out documents.</source>
<translation>在留出的文档上，效果最好的是：{choice}。</translation>
</message>
<message>
<location filename="../../core/transfer/trials.py" />
<source>{choice} changed the held-out score by {gain} points.</source>
<translation>{choice}使留出文档上的得分变化 {gain} 分。</translation>
</message>
<message>
<location filename="../../core/transfer/trials.py" />
<source>The general model with K = {k}</source>
<translation>通用模型加借用（K = {k}）</translation>
</message>
<message>
<location filename="../../core/transfer/trials.py" />
<source>The general model</source>
<translation>通用模型</translation>
</message>
<message>
<location filename="../../core/transfer/trials.py" />
<source>Borrowing at K = {k}</source>
<translation>借用句子（K = {k}）</translation>
</message>
<message>
<location filename="../../core/transfer/trials.py" />
<source>Your labels alone</source>
<translation>只用你的标注</translation>
</message>
<message>
<location filename="../../storage/annotations/annotating.py" />
<source>There is no label named {name}.</source>
<translation>没有名为 {name} 的标签。</translation>
</message>
<message>
<location filename="../../storage/annotations/annotating.py" />
<source>The sentence has changed. Select the text again.</source>
<translation>句子已更改，请重新选择文本。</translation>
</message>
<message>
<location filename="../../storage/annotations/dictionaries.py" />
<source>Add the dictionary {name}</source>
<translation>添加词典 {name}</translation>
</message>
<message>
<location filename="../../storage/annotations/dictionaries.py" />
<source>Add a term</source>
<translation>添加词条</translation>
</message>
<message>
<location filename="../../storage/annotations/dictionaries.py" />
<source>Change the label of terms</source>
<translation>更改词条的标签</translation>
</message>
<message>
<location filename="../../storage/annotations/dictionaries.py" />
<source>Remove terms</source>
<translation>移除词条</translation>
</message>
<message>
<location filename="../../storage/annotations/dictionaries.py" />
<source>Turn a dictionary on</source>
<translation>启用词典</translation>
</message>
<message>
<location filename="../../storage/annotations/dictionaries.py" />
<source>Turn a dictionary off</source>
<translation>停用词典</translation>
</message>
<message>
<location filename="../../storage/annotations/dictionaries.py" />
<source>Remove a dictionary</source>
<translation>移除词典</translation>
</message>
<message>
<location filename="../../storage/annotations/dictionaries.py" />
<source>Edit a pattern</source>
<translation>编辑规则</translation>
</message>
<message>
<location filename="../../storage/annotations/dictionaries.py" />
<source>Add a pattern</source>
<translation>添加规则</translation>
</message>
<message>
<location filename="../../storage/annotations/dictionaries.py" />
<source>Remove a pattern</source>
<translation>移除规则</translation>
</message>
<message>
<location filename="../../storage/annotations/dictionary_labels.py" />
<source>Label from the dictionaries</source>
<translation>用词典标注</translation>
</message>
<message>
<location filename="../../storage/annotations/dictionary_labels.py" />
<source>Audit a sentence</source>
<translation>抽检句子</translation>
</message>
<message>
<location filename="../../storage/annotations/differences.py" />
<source>Settle {count:,} differences</source>
<translation>处理 {count:,} 处分歧</translation>
</message>
<message>
<location filename="../../storage/annotations/differences.py" />
<source>Settle a difference</source>
<translation>处理分歧</translation>
</message>
<message>
<location filename="../../storage/annotations/differences.py" />
<source>The sentence has changed, so this difference is gone.</source>
<translation>句子已更改，这处分歧已不存在。</translation>
</message>
<message>
<location filename="../../storage/annotations/labels.py" />
<source>Add the label {name}</source>
<translation>添加标签 {name}</translation>
</message>
<message>
<location filename="../../storage/annotations/labels.py" />
<source>Add labels from a template</source>
<translation>从模板添加标签</translation>
</message>
<message>
<location filename="../../storage/annotations/labels.py" />
<source>Edit the label {name}</source>
<translation>编辑标签 {name}</translation>
</message>
<message>
<location filename="../../storage/annotations/labels.py" />
<source>Rename {old} to {new}</source>
<translation>将 {old} 重命名为 {new}</translation>
</message>
<message>
<location filename="../../storage/annotations/labels.py" />
<source>Delete the label {name}</source>
<translation>删除标签 {name}</translation>
</message>
<message>
<location filename="../../storage/annotations/labels.py" />
<source>Choose another label to merge {name} into.</source>
<translation>请另选一个标签，将 {name} 并入其中。</translation>
</message>
<message>
<location filename="../../storage/annotations/labels.py" />
<source>Merge {name} into {other}</source>
<translation>将 {name} 并入 {other}</translation>
</message>
<message>
<location filename="../../storage/annotations/labels.py" />
<source>Confirm that no {name} was missed</source>
<translation>确认没有漏标 {name}</translation>
</message>
<message>
<location filename="../../storage/annotations/labels.py" />
<source>A label needs a name.</source>
<translation>请填写标签名称。</translation>
</message>
<message>
<location filename="../../storage/annotations/labels.py" />
<source>A label's name may have {limit} characters.</source>
<translation>标签名称最多 {limit} 个字符。</translation>
</message>
<message>
<location filename="../../storage/annotations/labels.py" />
<source>There is already a label named {name}.</source>
<translation>已有名为 {name} 的标签。</translation>
</message>
<message>
<location filename="../../storage/annotations/merging.py" />
<source>Merge {name}</source>
<translation>合并 {name}</translation>
</message>
<message>
<location filename="../../storage/annotations/merging.py" />
<source>Your text has changed since it was compared. Merge the file again.</source>
<translation>比较之后你的文本已有更改，请重新合并该文件。</translation>
</message>
<message>
<location filename="../../storage/annotations/outside_sources.py" />
<source>Remove the suggestions of {name}</source>
<translation>移除 {name} 的建议</translation>
</message>
<message>
<location filename="../../storage/annotations/own_register.py" />
<source>Import {name}</source>
<translation>导入 {name}</translation>
</message>
<message>
<location filename="../../storage/annotations/relating.py" />
<source>Set {name}</source>
<translation>设置 {name}</translation>
</message>
<message>
<location filename="../../storage/annotations/relating.py" />
<source>Change a span's fragments</source>
<translation>修改标注的分段</translation>
</message>
<message>
<location filename="../../storage/annotations/relating.py" />
<source>Another span of this label already begins and ends there.</source>
<translation>已有一处同标签的标注起止位置与此相同。</translation>
</message>
<message>
<location filename="../../storage/annotations/relation_types.py" />
<source>Edit the type {name}</source>
<translation>编辑类型 {name}</translation>
</message>
<message>
<location filename="../../storage/annotations/relation_types.py" />
<source>A type needs a name of up to {limit} characters.</source>
<translation>类型需要一个不超过 {limit} 个字符的名称。</translation>
</message>
<message>
<location filename="../../storage/annotations/relation_types.py" />
<source>There is already a type named {name}.</source>
<translation>已有名为 {name} 的类型。</translation>
</message>
<message>
<location filename="../../storage/annotations/relation_types.py" />
<source>Delete the type {name}</source>
<translation>删除类型 {name}</translation>
</message>
<message>
<location filename="../../storage/annotations/relation_types.py" />
<source>{count:,} spans have a value that this would take away. Change them first.</source>
<translation>有 {count:,} 处标注正在使用将被去掉的取值。请先修改这些标注。</translation>
</message>
<message>
<location filename="../../storage/database/checking.py" />
<source>The file's structure is damaged.</source>
<translation>文件结构已损坏。</translation>
</message>
<message>
<location filename="../../storage/database/checking.py" />
<source>Rows that refer to something missing: {n:,}</source>
<translation>引用对象缺失的记录：{n:,}</translation>
</message>
<message>
<location filename="../../storage/database/checking.py" />
<source>Sentences that do not match their document: {n:,}</source>
<translation>与所属文档不符的句子：{n:,}</translation>
</message>
<message>
<location filename="../../storage/database/checking.py" />
<source>Spans that lie outside their sentence: {n:,}</source>
<translation>超出句子范围的标注：{n:,}</translation>
</message>
<message>
<location filename="../../storage/database/checking.py" />
<source>Spans whose label cannot be used there: {n:,}</source>
<translation>标签不适用的标注：{n:,}</translation>
</message>
<message>
<location filename="../../storage/database/checking.py" />
<source>Progress counts that are wrong: {n:,}</source>
<translation>有误的进度计数：{n:,}</translation>
</message>
<message>
<location filename="../../storage/database/checking.py" />
<source>Damaged models, which a retrain replaces: {n:,}</source>
<translation>已损坏的模型（重新训练即可替换）：{n:,}</translation>
</message>
<message>
<location filename="../../storage/database/connecting.py" />
<source>{path} is damaged. Open it in Kinner's window to restore one of its backups.</source>
<translation>{path} 已损坏。请在 Kinner 窗口中打开它，从备份恢复。</translation>
</message>
<message>
<location filename="../../storage/database/connecting.py" />
<source>{path} was moved or replaced while it was open, so the last change was not saved. Open the project again.</source>
<translation>{path} 在打开期间被移动或替换，最后一次更改未能保存。请重新打开项目。</translation>
</message>
<message>
<location filename="../../storage/database/connecting.py" />
<source>Kinner may not write to {path} or its folder, so nothing was changed. Use a folder that you can write to.</source>
<translation>Kinner 无权写入 {path} 或其所在文件夹，未作任何更改。请换用可写入的文件夹。</translation>
</message>
<message>
<location filename="../../storage/database/connecting.py" />
<source>The disk is full, so {path} could not be written. Your earlier work is saved. Free some space and try again.</source>
<translation>磁盘已满，无法写入 {path}。此前的工作已保存。请释放空间后重试。</translation>
</message>
<message>
<location filename="../../storage/database/connecting.py" />
<source>{path} could not be read or written. Check that its disk is connected and has space, and that you may use the folder. Your earlier work is not affected.</source>
<translation>无法读写 {path}。请确认磁盘已连接、空间充足，且你有权使用该文件夹。此前的工作不受影响。</translation>
</message>
<message>
<location filename="../../storage/database/connecting.py" />
<source>Another program is holding {path}, so nothing was changed. Close that program and try again.</source>
<translation>{path} 正被其他程序占用，未作任何更改。请关闭该程序后重试。</translation>
</message>
<message>
<location filename="../../storage/database/opening.py" />
<source>There is no project at {path}.</source>
<translation>{path} 处没有项目。</translation>
</message>
<message>
<location filename="../../storage/database/opening.py" />
<source>There is no folder {path} to hold the project.</source>
<translation>用于存放项目的文件夹 {path} 不存在。</translation>
</message>
<message>
<location filename="../../storage/database/opening.py" />
<source>Upgrading {name}</source>
<translation>正在升级 {name}</translation>
</message>
<message>
<location filename="../../storage/database/opening.py" />
<source>This backup is damaged. Choose another one.</source>
<translation>此备份已损坏，请另选一个。</translation>
</message>
<message>
<location filename="../../storage/database/opening.py" />
<source>{path} is not a Kinner project. To bring in text or labels, create a project and import the file.</source>
<translation>{path} 不是 Kinner 项目。如需引入文本或标注，请新建项目后导入该文件。</translation>
</message>
<message>
<location filename="../../storage/database/opening.py" />
<source>{path} holds triggers or views, which Kinner never writes and will not run. Ask for an export of its labels instead.</source>
<translation>{path} 含有触发器或视图，Kinner 不会写入也不会运行这类内容。请对方改为提供导出的标注文件。</translation>
</message>
<message>
<location filename="../../storage/database/opening.py" />
<source>{path} comes from a newer Kinner. Update Kinner to open it.</source>
<translation>{path} 来自较新版本的 Kinner，请更新 Kinner 后再打开。</translation>
</message>
<message>
<location filename="../../storage/database/opening.py" />
<source>{path} is open in another Kinner window or command. Close it there first.</source>
<translation>{path} 已在另一个 Kinner 窗口或命令中打开，请先将其关闭。</translation>
</message>
<message>
<location filename="../../storage/database/opening.py" />
<source>Reading {name}, which an older Kinner wrote</source>
<translation>正在读取旧版 Kinner 保存的 {name}</translation>
</message>
<message>
<location filename="../../storage/documents/importing.py" />
<source>{name} has more than {limit:,} different labels. Check that its format was recognised rightly.</source>
<translation>{name} 中有超过 {limit:,} 种标签。请检查格式是否识别正确。</translation>
</message>
<message>
<location filename="../../storage/documents/importing.py" />
<source>The label {name} was changed during the import. Import the file again.</source>
<translation>标签 {name} 在导入期间被修改。请重新导入该文件。</translation>
</message>
<message>
<location filename="../../storage/documents/text_edits.py" />
<source>Remove a flag</source>
<translation>取消存疑</translation>
</message>
<message>
<location filename="../../storage/documents/text_edits.py" />
<source>Flag a sentence</source>
<translation>将句子标为存疑</translation>
</message>
<message>
<location filename="../../storage/documents/text_edits.py" />
<source>Split a sentence</source>
<translation>拆分句子</translation>
</message>
<message>
<location filename="../../storage/documents/text_edits.py" />
<source>Put the cursor inside the sentence, where it is to be split.</source>
<translation>请将光标放在句中要拆分的位置。</translation>
</message>
<message>
<location filename="../../storage/documents/text_edits.py" />
<source>A sentence cannot be split inside a span. Delete the span first.</source>
<translation>不能在标注内部拆分句子，请先删除该标注。</translation>
</message>
<message>
<location filename="../../storage/documents/text_edits.py" />
<source>Join two sentences</source>
<translation>合并两个句子</translation>
</message>
<message>
<location filename="../../storage/documents/text_edits.py" />
<source>This is the last sentence of its document.</source>
<translation>这已是文档的最后一句。</translation>
</message>
<message>
<location filename="../../storage/documents/text_edits.py" />
<source>A sentence cannot be empty.</source>
<translation>句子不能为空。</translation>
</message>
<message>
<location filename="../../storage/documents/text_edits.py" />
<source>Correct a sentence</source>
<translation>修改句子</translation>
</message>
<message>
<location filename="../../storage/documents/text_edits.py" />
<source>Remove {count:,} documents</source>
<translation>移除 {count:,} 篇文档</translation>
</message>
<message>
<location filename="../../storage/documents/text_edits.py" />
<source>Remove a document</source>
<translation>移除文档</translation>
</message>
<message>
<location filename="../../storage/models/borrowing.py" />
<source>Change the label map</source>
<translation>更改标签映射</translation>
</message>
<message>
<location filename="../../storage/models/borrowing.py" />
<source>Exclude a neighbor</source>
<translation>排除近邻句</translation>
</message>
<message>
<location filename="../../storage/models/borrowing.py" />
<source>Restore excluded neighbors</source>
<translation>恢复已排除的近邻句</translation>
</message>
<message>
<location filename="../../storage/models/runs.py" />
<source>This project has no model yet. Label some sentences, then retrain.</source>
<translation>此项目还没有模型。请先标注一些句子，再重新训练。</translation>
</message>
<message>
<location filename="../../storage/models/runs.py" />
<source>That run's model is no longer kept. Pin a run to keep its model.</source>
<translation>该次训练的模型已不再保留。固定某次训练即可保留其模型。</translation>
</message>
<message>
<location filename="../../app/annotate/label_templates.py" />
<source>General news</source>
<translation>通用新闻</translation>
</message>
<message>
<location filename="../../app/annotate/label_templates.py" />
<source>Person</source>
<translation>人物</translation>
</message>
<message>
<location filename="../../app/annotate/label_templates.py" />
<source>A person's name, without titles.
Yes: Maria Chen
No: the minister, Dr</source>
<translation>人的姓名，不含职务和称谓。
应标：陈晓梅
不标：部长、博士</translation>
</message>
<message>
<location filename="../../app/annotate/label_templates.py" />
<source>Organisation</source>
<translation>机构</translation>
</message>
<message>
<location filename="../../app/annotate/label_templates.py" />
<source>The full name of a company, agency, school or team, with any place in it.
Yes: Bank of China
No: the company</source>
<translation>企业、机关、学校或团队的完整名称，其中的地名一并标入。
应标：中国银行
不标：该公司</translation>
</message>
<message>
<location filename="../../app/annotate/label_templates.py" />
<source>Location</source>
<translation>地点</translation>
</message>
<message>
<location filename="../../app/annotate/label_templates.py" />
<source>A named country, region, city or natural feature.
Yes: Hangzhou, the Yangtze
No: downtown</source>
<translation>有名称的国家、地区、城市或山川湖海。
应标：杭州、长江
不标：市中心</translation>
</message>
<message>
<location filename="../../app/annotate/label_templates.py" />
<source>Time</source>
<translation>时间</translation>
</message>
<message>
<location filename="../../app/annotate/label_templates.py" />
<source>A date, a time of day or a period.
Yes: 3 May 2024, last quarter
No: recently</source>
<translation>日期、时刻或时段。
应标：2024年5月3日、上季度
不标：最近</translation>
</message>
<message>
<location filename="../../app/annotate/label_templates.py" />
<source>Product reviews</source>
<translation>商品评论</translation>
</message>
<message>
<location filename="../../app/annotate/label_templates.py" />
<source>Attribute</source>
<translation>属性</translation>
</message>
<message>
<location filename="../../app/annotate/label_templates.py" />
<source>The part or quality of the product that is judged.
Yes: battery, price, delivery
No: it, this thing</source>
<translation>被评价的商品部件或方面。
应标：电池、价格、物流
不标：它、这东西</translation>
</message>
<message>
<location filename="../../app/annotate/label_templates.py" />
<source>Opinion</source>
<translation>观点</translation>
</message>
<message>
<location filename="../../app/annotate/label_templates.py" />
<source>The judgement, with its negation but without words of degree.
Yes: sharp, not durable
No: very sharp (mark only sharp)</source>
<translation>评价词，含否定词，不含程度词。
应标：清晰、不耐用
不标：非常清晰（只标“清晰”）</translation>
</message>
<message>
<location filename="../../app/annotate/label_templates.py" />
<source>Degree</source>
<translation>程度</translation>
</message>
<message>
<location filename="../../app/annotate/label_templates.py" />
<source>A word that strengthens or weakens an opinion.
Yes: very, a little, too
No: not</source>
<translation>加强或减弱观点的词。
应标：非常、有点、太
不标：不</translation>
</message>
<message>
<location filename="../../app/annotate/label_templates.py" />
<source>Medical records</source>
<translation>电子病历</translation>
</message>
<message>
<location filename="../../app/annotate/label_templates.py" />
<source>Disease</source>
<translation>疾病</translation>
</message>
<message>
<location filename="../../app/annotate/label_templates.py" />
<source>A disease or diagnosis, also when it is ruled out.
Yes: type 2 diabetes, gastric ulcer
No: fever (a symptom)</source>
<translation>疾病或诊断，被排除的也要标。
应标：2型糖尿病、胃溃疡
不标：发热（属于症状）</translation>
</message>
<message>
<location filename="../../app/annotate/label_templates.py" />
<source>Symptom</source>
<translation>症状</translation>
</message>
<message>
<location filename="../../app/annotate/label_templates.py" />
<source>What the patient feels or the doctor observes, without the negation.
Yes: nausea, fever
No: no fever (mark only fever)</source>
<translation>患者的感受或医生观察到的体征，不含否定词。
应标：恶心、发热
不标：无发热（只标“发热”）</translation>
</message>
<message>
<location filename="../../app/annotate/label_templates.py" />
<source>Body part</source>
<translation>身体部位</translation>
</message>
<message>
<location filename="../../app/annotate/label_templates.py" />
<source>An organ or a part of the body, with its side.
Yes: left lung, abdomen
No: the lung in lung cancer</source>
<translation>器官或身体部位，含左右等方位。
应标：左肺、腹部
不标：“肺癌”中的“肺”</translation>
</message>
<message>
<location filename="../../app/annotate/label_templates.py" />
<source>Examination</source>
<translation>检查</translation>
</message>
<message>
<location filename="../../app/annotate/label_templates.py" />
<source>A laboratory test or imaging, without its result.
Yes: chest CT, blood count
No: 120/80 mmHg</source>
<translation>化验或影像检查，不含结果。
应标：胸部CT、血常规
不标：120/80 mmHg</translation>
</message>
<message>
<location filename="../../app/annotate/label_templates.py" />
<source>Drug</source>
<translation>药物</translation>
</message>
<message>
<location filename="../../app/annotate/label_templates.py" />
<source>A medicine's name, without the dose.
Yes: amoxicillin, insulin
No: 500 mg</source>
<translation>药品名称，不含剂量。
应标：阿莫西林、胰岛素
不标：500 mg</translation>
</message>
<message>
<location filename="../../app/annotate/label_templates.py" />
<source>Procedure</source>
<translation>手术操作</translation>
</message>
<message>
<location filename="../../app/annotate/label_templates.py" />
<source>An operation or another treatment that is not a drug.
Yes: appendectomy, dialysis
No: admitted to hospital</source>
<translation>手术或其他非药物治疗。
应标：阑尾切除术、透析
不标：入院</translation>
</message>
<message>
<location filename="../../app/annotate/label_templates.py" />
<source>Scenic spots</source>
<translation>旅游景点</translation>
</message>
<message>
<location filename="../../app/annotate/label_templates.py" />
<source>Scenic spot</source>
<translation>景点</translation>
</message>
<message>
<location filename="../../app/annotate/label_templates.py" />
<source>The name of a sight, or of a named place within one.
Yes: the Summer Palace, Kunming Lake
No: the park</source>
<translation>景区的名称，或景区内有名称的景观。
应标：颐和园、昆明湖
不标：这个公园</translation>
</message>
<message>
<location filename="../../app/annotate/label_templates.py" />
<source>Region</source>
<translation>地区</translation>
</message>
<message>
<location filename="../../app/annotate/label_templates.py" />
<source>A province, city or district that is not part of a sight's name.
Yes: Yunnan, Haidian
No: the Beijing in Beijing Zoo</source>
<translation>省、市、区县，作为景点名称一部分的除外。
应标：云南、海淀区
不标：“北京动物园”中的“北京”</translation>
</message>
<message>
<location filename="../../app/bulk/cluster.py" />
<source>On a Ray worker: {problem}</source>
<translation>Ray 工作节点上出错：{problem}</translation>
</message>
<message>
<location filename="../../app/bulk/cluster.py" />
<source>This needs Ray. Install Kinner with its extra “ray”.</source>
<translation>此功能需要 Ray。请安装 Kinner 的附加项“ray”。</translation>
</message>
<message>
<location filename="../../app/bulk/cluster.py" />
<source>Could not join the Ray cluster at {address}: {cause}</source>
<translation>无法加入位于 {address} 的 Ray 集群：{cause}</translation>
</message>
<message>
<location filename="../../app/bulk/evaluating.py" />
<source>There is nothing to score on: no sentence is done and checked by a person.</source>
<translation>没有可用于评分的内容：没有任何句子已完成并经人工核对。</translation>
</message>
<message>
<location filename="../../app/bulk/journal.py" />
<source>Another run is writing {file}.</source>
<translation>另一个任务正在写入 {file}。</translation>
</message>
<message>
<location filename="../../app/bulk/spreadsheet.py" />
<source>A CSV export also writes {name}, which exists. Choose another name.</source>
<translation>导出 CSV 时还会写入 {name}，但该文件已存在。请换一个名称。</translation>
</message>
<message>
<location filename="../../app/bulk/tagging.py" />
<source>The entity spreadsheet holds no relations. Choose the format “triples”.</source>
<translation>实体表格不含关系。请选择“triples”格式。</translation>
</message>
<message>
<location filename="../../app/bulk/tagging.py" />
<source>No file could be read. {why}</source>
<translation>没有可读取的文件。{why}</translation>
</message>
<message>
<location filename="../../app/bulk/tagging.py" />
<source>Writing {name}</source>
<translation>正在写入 {name}</translation>
</message>
<message>
<location filename="../../app/bulk/tagging.py" />
<source>This model has not learned relations. Draw some, mark their sentences done for relations, then retrain.</source>
<translation>此模型尚未学习关系。请先画出一些关系，把所在句子标为关系已完成，再重新训练。</translation>
</message>
<message>
<location filename="../../app/bulk/tagging.py" />
<source>The input changed while it was tagged. Run the command again.</source>
<translation>输入文件在识别过程中发生了变化。请重新运行命令。</translation>
</message>
<message>
<location filename="../../app/bulk/teaching.py" />
<source>Teaching the fast model on a sample of these files</source>
<translation>正在用这些文件的样本训练快速模型</translation>
</message>
<message>
<location filename="../../app/entities/editing.py" />
<source>Accept “{name}”</source>
<translation>接受“{name}”</translation>
</message>
<message>
<location filename="../../app/entities/editing.py" />
<source>Reject “{name}”</source>
<translation>拒绝“{name}”</translation>
</message>
<message>
<location filename="../../app/entities/editing.py" />
<source>Never suggest “{name}”</source>
<translation>不再建议“{name}”</translation>
</message>
<message>
<location filename="../../app/entities/editing.py" />
<source>Allow names to be suggested</source>
<translation>恢复建议名称</translation>
</message>
<message>
<location filename="../../app/entities/editing.py" />
<source>Label “{name}” as {label}</source>
<translation>把“{name}”标为{label}</translation>
</message>
<message>
<location filename="../../app/entities/editing.py" />
<source>Change a span</source>
<translation>更改标注</translation>
</message>
<message>
<location filename="../../app/entities/grouping.py" />
<source>Merge {count} pairs of names</source>
<translation>合并 {count} 对名称</translation>
</message>
<message>
<location filename="../../app/entities/grouping.py" />
<source>Keep “{name}” apart from “{other}”</source>
<translation>区分“{name}”和“{other}”</translation>
</message>
<message>
<location filename="../../app/entities/grouping.py" />
<source>“{name}” has no other name to be split from.</source>
<translation>“{name}”只有一个名称，无法拆分。</translation>
</message>
<message>
<location filename="../../app/entities/grouping.py" />
<source>Split off “{name}”</source>
<translation>拆出“{name}”</translation>
</message>
<message>
<location filename="../../app/entities/grouping.py" />
<source>Edit “{name}”</source>
<translation>编辑“{name}”</translation>
</message>
<message>
<location filename="../../app/entities/grouping.py" />
<source>“{name}” has the id {id} already. Merge the two instead.</source>
<translation>编号 {id} 已属于“{name}”。请改为合并这两个实体。</translation>
</message>
<message>
<location filename="../../app/entities/grouping.py" />
<source>Say which entity “{name}” means</source>
<translation>指定“{name}”所指的实体</translation>
</message>
<message>
<location filename="../../app/entities/grouping.py" />
<source>These entities have different labels. Give them one label first.</source>
<translation>这些实体的标签不同，请先改为同一个标签。</translation>
</message>
<message>
<location filename="../../app/entities/grouping.py" />
<source>These entities have different ids: {ids}. Remove all but one first.</source>
<translation>这些实体的编号不同：{ids}。请先删去多余的编号，只留一个。</translation>
</message>
<message>
<location filename="../../app/entities/register_files.py" />
<source>A register may have {limit:,} rows. Split the file.</source>
<translation>名录最多 {limit:,} 行，请拆分文件。</translation>
</message>
<message>
<location filename="../../app/entities/reporting.py" />
<source>{name} is neither a date such as 2026-03-05 nor an import. The last are: {names}.</source>
<translation>{name} 既不是 2026-03-05 这样的日期，也不是某次导入。最近的导入有：{names}。</translation>
</message>
<message>
<location filename="../../app/entities/reporting.py" />
<source>{name} must end in .xlsx, .csv or .html.</source>
<translation>{name} 必须以 .xlsx、.csv 或 .html 结尾。</translation>
</message>
<message>
<location filename="../../app/entities/reporting.py" />
<source>There is no folder {path}.</source>
<translation>文件夹 {path} 不存在。</translation>
</message>
<message>
<location filename="../../app/entities/reporting.py" />
<source>Does the day or the month come first in {date}? Answer on the Entities page, or add --dates day-first or --dates month-first.</source>
<translation>{date} 是日在前还是月在前？请在实体页回答，或加上 --dates day-first 或 --dates month-first。</translation>
</message>
<message>
<location filename="../../app/entities/reporting.py" />
<source>No document has a date. Import a table with a column of dates.</source>
<translation>文档都没有日期。请导入带日期列的表格。</translation>
</message>
<message>
<location filename="../../app/entities/reporting.py" />
<source>No entity passes the search and the filters, so nothing was written.</source>
<translation>没有符合搜索和筛选条件的实体，因此未写入文件。</translation>
</message>
<message>
<location filename="../../app/entities/reporting.py" />
<source>There are no documents to report on. Import some first.</source>
<translation>没有可供统计的文档，请先导入。</translation>
</message>
<message>
<location filename="../../app/files/exporting.py" />
<source>There is nothing to export. Import some text first.</source>
<translation>没有可导出的内容。请先导入文本。</translation>
</message>
<message>
<location filename="../../app/files/exporting.py" />
<source>This format holds only relations, and there are none.</source>
<translation>此格式只保存关系，而目前没有关系。</translation>
</message>
<message>
<location filename="../../app/files/exporting.py" />
<source>No sentence is done, and this format holds only done ones. Export JSONL instead.</source>
<translation>还没有已完成的句子，而此格式只能保存已完成的句子。请改为导出 JSONL。</translation>
</message>
<message>
<location filename="../../app/files/exporting.py" />
<source>No label has been checked in every done sentence, so none would be left.</source>
<translation>没有哪个标签在所有已完成的句子中都复查过，去掉后将不剩任何标签。</translation>
</message>
<message>
<location filename="../../app/files/exporting.py" />
<source>Some done sentences were never checked for these labels, which came later or with another file: {labels}. This format cannot say so.</source>
<translation>以下标签是后来新增或随其他文件导入的，部分已完成的句子尚未针对它们复查过：{labels}。此格式无法表示这种情况。</translation>
</message>
<message>
<location filename="../../app/files/exporting.py" />
<source>Wrote {count:,} documents to {files}.</source>
<translation>已将 {count:,} 篇文档写入 {files}。</translation>
</message>
<message>
<location filename="../../app/files/importing.py" />
<source>Nothing was added.</source>
<translation>没有添加任何内容。</translation>
</message>
<message>
<location filename="../../app/files/importing.py" />
<source>Imported {documents:,} documents ({done:,} done, {started:,} started, {untouched:,} untouched) with {sentences:,} sentences and {spans:,} spans.</source>
<translation>已导入 {documents:,} 篇文档（完成 {done:,}，标注中 {started:,}，未开始 {untouched:,}），共 {sentences:,} 句、{spans:,} 处标注。</translation>
</message>
<message>
<location filename="../../app/files/importing.py" />
<source>Relations added: {count:,}.</source>
<translation>已添加关系：{count:,} 条。</translation>
</message>
<message>
<location filename="../../app/files/importing.py" />
<source>Suggestions added, which wait for your review: {count:,}.</source>
<translation>已加入 {count:,} 条建议，等待你审核。</translation>
</message>
<message>
<location filename="../../app/files/importing.py" />
<source>Already in the project, and left out: {count:,}.</source>
<translation>项目中已有而未导入：{count:,} 条。</translation>
</message>
<message>
<location filename="../../app/files/importing.py" />
<source>Records that took the place of an unfinished document with the same text: {count:,}.</source>
<translation>取代了文本相同的未完成文档的记录：{count:,} 条。</translation>
</message>
<message>
<location filename="../../app/files/importing.py" />
<source>Texts that the project has with other labels or columns, added as further documents: {count:,}. To compare labels instead, undo this and merge the file.</source>
<translation>项目中已有但标注或列不同、已作为新文档添加的文本：{count:,} 篇。若要比较标注，请撤销并改用合并。</translation>
</message>
<message>
<location filename="../../app/files/importing.py" />
<source>Records without text left out: {count:,}.</source>
<translation>没有文本而未导入的记录：{count:,} 条。</translation>
</message>
<message>
<location filename="../../app/files/importing.py" />
<source>{reason}, and left out: {count:,}.</source>
<translation>{reason}而未导入：{count:,} 条。</translation>
</message>
<message>
<location filename="../../app/files/importing.py" />
<source>The file seems not to use these labels of yours, so its done sentences say nothing about them: {labels}.</source>
<translation>该文件似乎没有使用你的这些标签，因此其中已完成的句子不算针对它们复查过：{labels}。</translation>
</message>
<message>
<location filename="../../app/files/importing.py" />
<source>Importing {name}</source>
<translation>正在导入 {name}</translation>
</message>
<message>
<location filename="../../app/files/importing.py" />
<source>Nothing in {name} can be imported. {why}</source>
<translation>{name} 中没有可导入的内容。{why}</translation>
</message>
<message>
<location filename="../../app/files/importing.py" />
<source>{name} has no text to import.</source>
<translation>{name} 中没有可导入的文本。</translation>
</message>
<message>
<location filename="../../app/jobs/problems.py" />
<source>There is not enough memory. Close other programs and try again.</source>
<translation>内存不足。请关闭其他程序后重试。</translation>
</message>
<message>
<location filename="../../app/jobs/problems.py" />
<source>Kinner met an unexpected error. Your earlier work is saved. The details, which hold none of your text, are in {log}</source>
<translation>Kinner 遇到意外错误，此前的工作已保存。详细信息（不含你的文本）见 {log}</translation>
</message>
<message>
<location filename="../../app/jobs/problems.py" />
<source>Kinner met an unexpected error, and could not write its log.</source>
<translation>Kinner 遇到意外错误，且无法写入日志。</translation>
</message>
<message>
<location filename="../../app/jobs/problems.py" />
<source>The disk is full. Free some space and try again.</source>
<translation>磁盘已满。请释放空间后重试。</translation>
</message>
<message>
<location filename="../../app/jobs/problems.py" />
<source>The system reported a problem: {reason}</source>
<translation>系统报告了一个问题：{reason}</translation>
</message>
<message>
<location filename="../../app/jobs/problems.py" />
<source>There is no file or folder {path}.</source>
<translation>文件或文件夹 {path} 不存在。</translation>
</message>
<message>
<location filename="../../app/jobs/problems.py" />
<source>Kinner may not use {path}. It is read-only, or open in another program.</source>
<translation>Kinner 无法使用 {path}：它是只读的，或已在其他程序中打开。</translation>
</message>
<message>
<location filename="../../app/jobs/problems.py" />
<source>{path}: {reason}</source>
<translation>{path}：{reason}</translation>
</message>
<message>
<location filename="../../app/jobs/workers.py" />
<source>The background process stopped, perhaps for lack of memory. Your labels are saved. Please try again.</source>
<translation>后台进程已停止，可能是内存不足。你的标注已保存，请重试。</translation>
</message>
<message>
<location filename="../../app/review/mistakes.py" />
<source>Fix a label</source>
<translation>修正标注</translation>
</message>
<message>
<location filename="../../app/review/mistakes.py" />
<source>Keep a label as it is</source>
<translation>保留原标注</translation>
</message>
<message>
<location filename="../../app/review/suggestion_groups.py" />
<source>Accept {count} suggestions</source>
<translation>接受 {count} 条建议</translation>
</message>
<message>
<location filename="../../app/review/suggestion_groups.py" />
<source>Reject {count} suggestions</source>
<translation>拒绝 {count} 条建议</translation>
</message>
<message>
<location filename="../../app/suggestions/dictionary_files.py" />
<source>A dictionary may have {limit:,} rows. Split the file.</source>
<translation>一部词典最多 {limit:,} 行。请拆分文件。</translation>
</message>
<message>
<location filename="../../app/suggestions/dictionary_labelling.py" />
<source>No dictionary is in use. Add one under Dictionaries, then try again.</source>
<translation>没有启用的词典。请先在“词典”中添加，然后重试。</translation>
</message>
<message>
<location filename="../../app/suggestions/dictionary_labelling.py" />
<source>Remove automatic labels</source>
<translation>移除自动标注</translation>
</message>
<message>
<location filename="../../app/suggestions/dictionary_labelling.py" />
<source>Labelling from the dictionaries</source>
<translation>正在用词典标注</translation>
</message>
<message>
<location filename="../../app/suggestions/matching.py" />
<source>This pattern is too slow. Avoid a repeat inside a repeat, such as (a+)+.</source>
<translation>此规则运行过慢。请避免 (a+)+ 这类嵌套的重复。</translation>
</message>
<message>
<location filename="../../app/suggestions/outside.py" />
<source>This source has seen every open sentence already.</source>
<translation>这个来源已处理过所有未完成的句子。</translation>
</message>
<message>
<location filename="../../app/suggestions/outside.py" />
<source>Entities dropped because they match no text: {count:,}.</source>
<translation>与原文对不上而舍弃的实体：{count:,} 个。</translation>
</message>
<message>
<location filename="../../app/suggestions/outside.py" />
<source>Sentences without a usable reply: {count:,}.</source>
<translation>没有得到可用回答的句子：{count:,} 句。</translation>
</message>
<message>
<location filename="../../app/suggestions/outside.py" />
<source>Sentences left for the next run: {count:,}.</source>
<translation>留待下次处理的句子：{count:,} 句。</translation>
</message>
<message>
<location filename="../../app/suggestions/outside.py" />
<source>The project has no text to make suggestions for. Import some first.</source>
<translation>项目中还没有文本，请先导入。</translation>
</message>
<message>
<location filename="../../app/suggestions/outside.py" />
<source>There is no label to suggest. Add a label, or say which ones to use.</source>
<translation>没有可建议的标签。请添加标签，或指定要使用哪些标签。</translation>
</message>
<message>
<location filename="../../app/suggestions/outside.py" />
<source>Getting suggestions from {name}</source>
<translation>正在从 {name} 获取建议</translation>
</message>
<message>
<location filename="../../app/suggestions/outside.py" />
<source>None of the texts that {name} has predictions for is in this project. To add them, import the file.</source>
<translation>{name} 中带预测结果的文本都不在本项目中。如需添加这些文本，请导入该文件。</translation>
</message>
<message>
<location filename="../../app/suggestions/outside.py" />
<source>{name} gave no usable reply for the last {count} sentences. {why}</source>
<translation>{name} 对最近 {count} 句都没有给出可用的回答。{why}</translation>
</message>
<message>
<location filename="../../app/suggestions/outside_jobs.py" />
<source>{name} marks no entities.</source>
<translation>{name} 中没有标出任何实体。</translation>
</message>
<message>
<location filename="../../app/suggestions/tagging.py" />
<source>Tagging {count} sentences</source>
<translation>正在识别 {count} 个句子</translation>
</message>
<message>
<location filename="../../app/suggestions/tagging.py" />
<source>Looking for relations</source>
<translation>正在查找关系</translation>
</message>
<message>
<location filename="../../app/teamwork/colleagues.py" />
<source>Comparing with {name}</source>
<translation>正在与 {name} 比较</translation>
</message>
<message>
<location filename="../../app/teamwork/colleagues.py" />
<source>Two of these files are from {name}. Choose only the newer.</source>
<translation>其中两个文件都来自 {name}，请只选较新的那个。</translation>
</message>
<message>
<location filename="../../app/teamwork/colleagues.py" />
<source>{name} has no documents.</source>
<translation>{name} 中没有文档。</translation>
</message>
<message>
<location filename="../../app/teamwork/dealing.py" />
<source>The project has no documents yet. Import some first.</source>
<translation>项目中还没有文档，请先导入。</translation>
</message>
<message>
<location filename="../../app/teamwork/dealing.py" />
<source>Name at least one person.</source>
<translation>请至少填写一个人。</translation>
</message>
<message>
<location filename="../../app/teamwork/dealing.py" />
<source>Two people have the same name. Give each a name of their own.</source>
<translation>有两个人同名，请为每个人填写不同的名字。</translation>
</message>
<message>
<location filename="../../app/teamwork/dealing.py" />
<source>There are fewer unfinished documents than people. Name fewer people, or give some documents to everyone.</source>
<translation>未完成的文档比人数还少。请减少人数，或把一部分文档设为共同标注。</translation>
</message>
<message>
<location filename="../../app/teamwork/dealing.py" />
<source>Writing the file for {name}</source>
<translation>正在生成 {name} 的文件</translation>
</message>
<message>
<location filename="../../app/teamwork/dealing.py" />
<source>{path} exists, and may hold someone's work. Choose another place.</source>
<translation>{path} 已存在，里面可能有别人的标注。请另选位置。</translation>
</message>
<message>
<location filename="../../app/teamwork/merging.py" />
<source>Your sentences that they worked on: {count:,}</source>
<translation>对方处理过的你的句子：{count:,}</translation>
</message>
<message>
<location filename="../../app/teamwork/merging.py" />
<source>Spans that you gain in them: {count:,}</source>
<translation>其中新增的标注：{count:,}</translation>
</message>
<message>
<location filename="../../app/teamwork/merging.py" />
<source>Sentences that become done: {count:,}</source>
<translation>将变为已完成的句子：{count:,}</translation>
</message>
<message>
<location filename="../../app/teamwork/merging.py" />
<source>Differences to settle: {count:,}</source>
<translation>待处理的分歧：{count:,}</translation>
</message>
<message>
<location filename="../../app/teamwork/merging.py" />
<source>Their relations: {count:,}. Those that you lack are added, or wait as suggestions where you were done.</source>
<translation>对方的关系：{count:,} 条。你没有的会添加进来；在你已标完关系的句子里则作为建议等待处理。</translation>
</message>
<message>
<location filename="../../app/teamwork/merging.py" />
<source>Agreement on relations (F1): {score:.0f}</source>
<translation>关系的一致性（F1）：{score:.0f}</translation>
</message>
<message>
<location filename="../../app/teamwork/merging.py" />
<source>New documents: {count:,}</source>
<translation>新文档：{count:,}</translation>
</message>
<message>
<location filename="../../app/teamwork/merging.py" />
<source>New labels: {names}</source>
<translation>新标签：{names}</translation>
</message>
<message>
<location filename="../../app/teamwork/merging.py" />
<source>Labels that their file lacks, which are not compared: {names}</source>
<translation>对方文件中没有、不参与比较的标签：{names}</translation>
</message>
<message>
<location filename="../../app/teamwork/merging.py" />
<source>Sentences in which one of you fixed a typo: {count:,}. Your wording stays, and their corrections come as notes.</source>
<translation>有 {count:,} 个句子被其中一方改过错字。你的文字保持不变，对方的修改会记入备注。</translation>
</message>
<message>
<location filename="../../app/teamwork/merging.py" />
<source>Suggestions that nobody accepted, which are left out: {count:,}</source>
<translation>无人接受、不予合并的建议：{count:,}</translation>
</message>
<message>
<location filename="../../app/teamwork/merging.py" />
<source>Their spans that cross the end of one of your sentences and are left out: {count:,}. Join those sentences and merge again to get them.</source>
<translation>对方有 {count:,} 处标注跨越了你的句子边界，未予合并。请先合并这些句子，再重新合并文件。</translation>
</message>
<message>
<location filename="../../app/teamwork/merging.py" />
<source>That is this project itself. Choose your colleague's file.</source>
<translation>这就是当前项目。请选择同事的文件。</translation>
</message>
<message>
<location filename="../../app/teamwork/merging.py" />
<source>Their file has no label {name}. It has: {names}</source>
<translation>对方的文件中没有标签 {name}。其中的标签有：{names}</translation>
</message>
<message>
<location filename="../../app/training/comparing_jobs.py" />
<source>Comparing models: {name}</source>
<translation>正在比较模型：{name}</translation>
</message>
<message>
<location filename="../../app/training/comparing_jobs.py" />
<source>To compare classifiers, label at least {count} different entities.</source>
<translation>要比较分类器，请至少标注 {count} 个不同的实体。</translation>
</message>
<message>
<location filename="../../app/training/comparing_jobs.py" />
<source>To compare models, mark at least {count} sentences done, with entities in at least {documents} documents.</source>
<translation>要比较模型，请至少完成 {count} 个句子，且至少 {documents} 篇文档中有实体。</translation>
</message>
<message>
<location filename="../../app/training/encoders.py" />
<source>The encoder {name} is not on this machine.</source>
<translation>本机没有编码器 {name}。</translation>
</message>
<message>
<location filename="../../app/training/pipeline.py" />
<source>Trained on {sentences} sentences in {train_seconds:.1f} s</source>
<translation>已用 {sentences} 个句子完成训练，用时 {train_seconds:.1f} 秒</translation>
</message>
<message>
<location filename="../../app/training/pipeline.py" />
<source>Run {worse} is clearly worse than run {kept}, which is back in use.</source>
<translation>第 {worse} 次训练明显不如第 {kept} 次，已换回后者。</translation>
</message>
<message>
<location filename="../../app/training/preparing.py" />
<source>The project asks for the encoder {name}. Run `kinner encoder` to get it.</source>
<translation>此项目需要编码器 {name}。请运行 `kinner encoder` 获取。</translation>
</message>
<message>
<location filename="../../app/training/preparing.py" />
<source>the basic model</source>
<translation>基础模型</translation>
</message>
<message>
<location filename="../../app/training/preparing.py" />
<source>{problem} Going on with {model}.</source>
<translation>{problem} 将改用{model}。</translation>
</message>
<message>
<location filename="../../app/training/preparing.py" />
<source>Downloading the encoder {name} ({size} MB), once. None of your text is sent.</source>
<translation>正在下载编码器 {name}（{size} MB），只需一次。你的文本不会被发送。</translation>
</message>
<message>
<location filename="../../app/training/remarks.py" />
<source>Relations are not suggested yet. Draw some, mark their sentences done for relations, then retrain.</source>
<translation>暂不建议关系。请先画出一些关系，把所在句子标为关系已完成，再重新训练。</translation>
</message>
<message>
<location filename="../../app/training/remarks.py" />
<source>Not suggested, since it would mostly be wrong: {types}. Finish more sentences for relations, then retrain.</source>
<translation>这些关系的建议多半会出错，暂不给出：{types}。请再完成一些句子的关系，然后重新训练。</translation>
</message>
<message>
<location filename="../../app/training/remarks.py" />
<source>The score does not hold for {labels}: most done sentences are not checked for that.</source>
<translation>此得分不适用于 {labels}：大多数已完成的句子还没有针对它核对过。</translation>
</message>
<message>
<location filename="../../app/training/remarks.py" />
<source>{label} is not suggested yet. Mark it in {count} more sentence(s), then retrain.</source>
<translation>模型暂不建议 {label}。请再在 {count} 个句子中标注它，然后重新训练。</translation>
</message>
<message>
<location filename="../../app/training/scoring_jobs.py" />
<source>Scoring the model</source>
<translation>正在评估模型</translation>
</message>
<message>
<location filename="../../app/training/scoring_jobs.py" />
<source>Drawing the learning curve</source>
<translation>正在绘制学习曲线</translation>
</message>
<message>
<location filename="../../app/training/scoring_jobs.py" />
<source>Checking your labels</source>
<translation>正在检查你的标注</translation>
</message>
<message>
<location filename="../../app/training/stored_models.py" />
<source>{folder} is in use. Choose a new or an empty folder.</source>
<translation>{folder} 已被使用。请选择新的或空的文件夹。</translation>
</message>
<message>
<location filename="../../app/training/stored_models.py" />
<source>Exporting the model</source>
<translation>正在导出模型</translation>
</message>
<message>
<location filename="../../app/training/training_jobs.py" />
<source>There is too little to learn from yet. Mark your labelled sentences done, or use a label in at least {count} sentences, then retrain.</source>
<translation>可供学习的内容还太少。请把已标注的句子标为完成，或在至少 {count} 个句子中使用同一个标签，然后再训练。</translation>
</message>
<message>
<location filename="../../app/training/training_jobs.py" />
<source>Matching the general corpus's types to your labels</source>
<translation>正在将通用语料的类型对应到你的标签</translation>
</message>
<message>
<location filename="../../app/transfer/borrowing.py" />
<source>Nothing is borrowed, because you set K to 0.</source>
<translation>目前不借用任何句子，因为你把 K 设成了 0。</translation>
</message>
<message>
<location filename="../../app/transfer/borrowing.py" />
<source>Nothing is borrowed until training has measured whether it helps.</source>
<translation>目前不借用任何句子，训练时会先检验借用是否有帮助。</translation>
</message>
<message>
<location filename="../../app/transfer/borrowing.py" />
<source>borrows {count:,} sentences (K = {k})</source>
<translation>借用 {count:,} 个句子（K = {k}）</translation>
</message>
<message>
<location filename="../../app/transfer/borrowing.py" />
<source>starts from the general model and {borrows}</source>
<translation>从通用模型起步，并{borrows}</translation>
</message>
<message>
<location filename="../../app/transfer/borrowing.py" />
<source>starts from the general model</source>
<translation>从通用模型起步</translation>
</message>
<message>
<location filename="../../app/transfer/borrowing.py" />
<source>Training {takes}, and the gain has not been measured.</source>
<translation>训练时{takes}，效果尚未测量。</translation>
</message>
<message>
<location filename="../../app/transfer/borrowing.py" />
<source>Training {takes}, which changes the score on your held-out documents by {gain} points.</source>
<translation>训练时{takes}，留出文档上的得分因此变化 {gain} 分。</translation>
</message>
<message>
<location filename="../../app/transfer/corpora.py" />
<source>Downloading {name}</source>
<translation>正在下载 {name}</translation>
</message>
<message>
<location filename="../../app/transfer/corpora.py" />
<source>Could not download {name}. Save {url} by other means, then import that file as a general corpus.</source>
<translation>无法下载 {name}。请通过其他方式保存 {url}，再将该文件导入为通用语料。</translation>
</message>
<message>
<location filename="../../app/transfer/corpora.py" />
<source>The download of {name} does not match its checksum and was discarded. Save {url} by other means, then import that file as a general corpus.</source>
<translation>下载的 {name} 校验不符，已丢弃。请通过其他方式保存 {url}，再将该文件导入为通用语料。</translation>
</message>
<message>
<location filename="../../app/transfer/general_model.py" />
<source>Training the general model, once for this corpus</source>
<translation>正在训练通用模型（每个语料只需一次）</translation>
</message>
<message>
<location filename="../../gui/annotate/annotator.py" />
<source>Your name</source>
<translation>你的名字</translation>
</message>
<message>
<location filename="../../gui/annotate/annotator.py" />
<source>Use this name</source>
<translation>使用此名字</translation>
</message>
<message>
<location filename="../../gui/annotate/annotator.py" />
<source>Your spans carry this name, also in exports, so that a team knows who made them.</source>
<translation>你的标注会记下这个名字（导出时也会带上），便于团队了解是谁标的。</translation>
</message>
<message>
<location filename="../../gui/annotate/document_finder.py" />
<source>Title, source or date</source>
<translation>标题、来源或日期</translation>
</message>
<message>
<location filename="../../gui/annotate/document_finder.py" />
<source>Such as 2026-03, or 2026-03-01 ~ 2026-03-07</source>
<translation>例如 2026-03，或 2026-03-01 ~ 2026-03-07</translation>
</message>
<message>
<location filename="../../gui/annotate/document_finder.py" />
<source>Sort the documents</source>
<translation>文档排序</translation>
</message>
<message>
<location filename="../../gui/annotate/document_finder.py" />
<source>As imported</source>
<translation>按导入顺序</translation>
</message>
<message>
<location filename="../../gui/annotate/document_finder.py" />
<source>Newest first</source>
<translation>最新的在前</translation>
</message>
<message>
<location filename="../../gui/annotate/document_finder.py" />
<source>Oldest first</source>
<translation>最早的在前</translation>
</message>
<message>
<location filename="../../gui/annotate/document_finder.py" />
<source>By title</source>
<translation>按标题</translation>
</message>
<message>
<location filename="../../gui/annotate/document_finder.py" />
<source>By source</source>
<translation>按来源</translation>
</message>
<message>
<location filename="../../gui/annotate/documents.py" />
<source>{done:,} of {total:,} done</source>
<translation>已完成 {done:,} / {total:,}</translation>
</message>
<message>
<location filename="../../gui/annotate/filters.py" />
<source>Search</source>
<translation>搜索</translation>
</message>
<message>
<location filename="../../gui/annotate/filters.py" />
<source>Filter by state</source>
<translation>按状态筛选</translation>
</message>
<message>
<location filename="../../gui/annotate/filters.py" />
<source>Filter by label</source>
<translation>按标签筛选</translation>
</message>
<message>
<location filename="../../gui/annotate/filters.py" />
<source>Any state</source>
<translation>全部状态</translation>
</message>
<message>
<location filename="../../gui/annotate/filters.py" />
<source>Not done</source>
<translation>未完成</translation>
</message>
<message>
<location filename="../../gui/annotate/filters.py" />
<source>Untouched</source>
<translation>未开始</translation>
</message>
<message>
<location filename="../../gui/annotate/filters.py" />
<source>Started</source>
<translation>标注中</translation>
</message>
<message>
<location filename="../../gui/annotate/filters.py" />
<source>Done</source>
<translation>完成</translation>
</message>
<message>
<location filename="../../gui/annotate/filters.py" />
<source>Flagged</source>
<translation>存疑</translation>
</message>
<message>
<location filename="../../gui/annotate/filters.py" />
<source>To recheck</source>
<translation>待复查</translation>
</message>
<message>
<location filename="../../gui/annotate/filters.py" />
<source>Sentences that were done before a label was added</source>
<translation>在添加某个标签之前就已完成的句子</translation>
</message>
<message>
<location filename="../../gui/annotate/filters.py" />
<source>Filter by origin</source>
<translation>按来源筛选</translation>
</message>
<message>
<location filename="../../gui/annotate/filters.py" />
<source>Any origin</source>
<translation>全部来源</translation>
</message>
<message>
<location filename="../../gui/annotate/filters.py" />
<source>By a person</source>
<translation>人工标注</translation>
</message>
<message>
<location filename="../../gui/annotate/filters.py" />
<source>From a dictionary</source>
<translation>来自词典</translation>
</message>
<message>
<location filename="../../gui/annotate/filters.py" />
<source>From a model</source>
<translation>来自模型</translation>
</message>
<message>
<location filename="../../gui/annotate/filters.py" />
<source>From a file</source>
<translation>来自文件</translation>
</message>
<message>
<location filename="../../gui/annotate/filters.py" />
<source>Not checked</source>
<translation>未核对</translation>
</message>
<message>
<location filename="../../gui/annotate/filters.py" />
<source>Any label</source>
<translation>全部标签</translation>
</message>
<message>
<location filename="../../gui/annotate/header.py" />
<source>Show in its document</source>
<translation>在文档中显示</translation>
</message>
<message>
<location filename="../../gui/annotate/header.py" />
<source>Show and edit BIO tags (Ctrl+B)</source>
<translation>显示并编辑 BIO 标记（Ctrl+B）</translation>
</message>
<message>
<location filename="../../gui/annotate/header.py" />
<source>What is BIO?</source>
<translation>BIO 是什么？</translation>
</message>
<message>
<location filename="../../gui/annotate/header.py" />
<source>Previous document (Ctrl+Up)</source>
<translation>上一篇文档（Ctrl+↑）</translation>
</message>
<message>
<location filename="../../gui/annotate/header.py" />
<source>Next document (Ctrl+Down)</source>
<translation>下一篇文档（Ctrl+↓）</translation>
</message>
<message>
<location filename="../../gui/annotate/header.py" />
<source>More</source>
<translation>更多</translation>
</message>
<message>
<location filename="../../gui/annotate/header.py" />
<source>{number:,} of {count:,}</source>
<translation>{number:,} / {count:,}</translation>
</message>
<message>
<location filename="../../gui/annotate/header.py" />
<source>What to label next</source>
<translation>优先标注</translation>
</message>
<message>
<location filename="../../gui/annotate/header.py" />
<source>Search results</source>
<translation>搜索结果</translation>
</message>
<message>
<location filename="../../gui/annotate/header.py" />
<source>Document {number:,} of {count:,}</source>
<translation>第 {number:,} 篇，共 {count:,} 篇</translation>
</message>
<message>
<location filename="../../gui/annotate/page.py" />
<source>The sentences from which the model would learn most</source>
<translation>对模型帮助最大的句子</translation>
</message>
<message>
<location filename="../../gui/annotate/page.py" />
<source>Bring in your text</source>
<translation>导入你的文本</translation>
</message>
<message>
<location filename="../../gui/annotate/page.py" />
<source>Import articles, a table or labelled sentences, or drop files on this window.</source>
<translation>导入文章、表格或已标注的句子，也可以把文件拖到此窗口。</translation>
</message>
<message>
<location filename="../../gui/annotate/page.py" />
<source>Import files…</source>
<translation>导入文件…</translation>
</message>
<message>
<location filename="../../gui/annotate/page.py" />
<source>Import a folder…</source>
<translation>导入文件夹…</translation>
</message>
<message>
<location filename="../../gui/annotate/page.py" />
<source>Back to the documents</source>
<translation>返回文档</translation>
</message>
<message>
<location filename="../../gui/annotate/page.py" />
<source>No sentence matches</source>
<translation>没有匹配的句子</translation>
</message>
<message>
<location filename="../../gui/annotate/page.py" />
<source>Try fewer words or filters.</source>
<translation>试试减少关键词或筛选条件。</translation>
</message>
<message>
<location filename="../../gui/annotate/page.py" />
<source>Choosing what to label next</source>
<translation>正在挑选优先标注的句子</translation>
</message>
<message>
<location filename="../../gui/annotate/page.py" />
<source>Every sentence is done.</source>
<translation>所有句子均已完成。</translation>
</message>
<message>
<location filename="../../gui/annotate/page.py" />
<source>Correct the text…</source>
<translation>修改文本…</translation>
</message>
<message>
<location filename="../../gui/annotate/page.py" />
<source>Split the sentence at the cursor</source>
<translation>在光标处拆分句子</translation>
</message>
<message>
<location filename="../../gui/annotate/page.py" />
<source>Join with the next sentence</source>
<translation>与下一句合并</translation>
</message>
<message>
<location filename="../../gui/annotate/page.py" />
<source>Next document</source>
<translation>下一篇文档</translation>
</message>
<message>
<location filename="../../gui/annotate/page.py" />
<source>Previous document</source>
<translation>上一篇文档</translation>
</message>
<message>
<location filename="../../gui/annotate/page.py" />
<source>Next sentence that is not done</source>
<translation>下一个未完成的句子</translation>
</message>
<message>
<location filename="../../gui/annotate/page.py" />
<source>Between the text and the documents</source>
<translation>在正文与文档列表间切换</translation>
</message>
<message>
<location filename="../../gui/annotate/page.py" />
<source>Export this document as a web page…</source>
<translation>将此文档导出为网页…</translation>
</message>
<message>
<location filename="../../gui/annotate/page.py" />
<source>Remove documents</source>
<translation>移除文档</translation>
</message>
<message>
<location filename="../../gui/annotate/page.py" />
<source>Delete permanently…</source>
<translation>永久删除…</translation>
</message>
<message>
<location filename="../../gui/annotate/page.py" />
<source>Your name…</source>
<translation>你的名字…</translation>
</message>
<message>
<location filename="../../gui/annotate/page.py" />
<source>Done, but not checked for: {names}</source>
<translation>已完成，但尚未针对这些标签复查：{names}</translation>
</message>
<message>
<location filename="../../gui/annotate/page.py" />
<source>Drawn at random to measure the model, so it shows no suggestions</source>
<translation>此句为评估模型而随机抽取，因此不显示建议</translation>
</message>
<message>
<location filename="../../gui/annotate/page.py" />
<source>Removed: {count:,}. Undo brings them back.</source>
<translation>已移除 {count:,} 篇，撤销即可恢复。</translation>
</message>
<message>
<location filename="../../gui/annotate/shown_sentences.py" />
<source>That was the last sentence.</source>
<translation>已是最后一句。</translation>
</message>
<message>
<location filename="../../gui/annotate/typos.py" />
<source>Correct the text</source>
<translation>修改文本</translation>
</message>
<message>
<location filename="../../gui/annotate/typos.py" />
<source>Text</source>
<translation>文本</translation>
</message>
<message>
<location filename="../../gui/annotate/typos.py" />
<source>Preview</source>
<translation>预览</translation>
</message>
<message>
<location filename="../../gui/annotate/typos.py" />
<source>Save</source>
<translation>保存</translation>
</message>
<message>
<location filename="../../gui/annotate/typos.py" />
<source>These spans lose their text and will be deleted: {spans}</source>
<translation>以下标注的文字已不存在，将被删除：{spans}</translation>
</message>
<message>
<location filename="../../gui/annotate/typos.py" />
<source>Spans stay on their words.</source>
<translation>标注会跟随原来的文字。</translation>
</message>
<message>
<location filename="../../gui/canvas/bar.py" />
<source>Accept all</source>
<translation>全部接受</translation>
</message>
<message>
<location filename="../../gui/canvas/bar.py" />
<source>Accept this sentence's suggestions and go on (Shift+Enter)</source>
<translation>接受此句的所有建议并继续（Shift+Enter）</translation>
</message>
<message>
<location filename="../../gui/canvas/bar.py" />
<source>All entities in this sentence are labelled (Ctrl+Enter)</source>
<translation>此句的实体已全部标出（Ctrl+Enter）</translation>
</message>
<message>
<location filename="../../gui/canvas/bar.py" />
<source>Stop marking (Esc)</source>
<translation>停止连续标注（Esc）</translation>
</message>
<message>
<location filename="../../gui/canvas/bar.py" />
<source>Drag to mark as {name}</source>
<translation>拖选即可标为 {name}</translation>
</message>
<message>
<location filename="../../gui/canvas/bar.py" />
<source>resize</source>
<translation>调整范围</translation>
</message>
<message>
<location filename="../../gui/canvas/bar.py" />
<source>last word</source>
<translation>末词</translation>
</message>
<message>
<location filename="../../gui/canvas/bar.py" />
<source>label</source>
<translation>标注</translation>
</message>
<message>
<location filename="../../gui/canvas/bar.py" />
<source>first label</source>
<translation>首选标签</translation>
</message>
<message>
<location filename="../../gui/canvas/bar.py" />
<source>first word</source>
<translation>首词</translation>
</message>
<message>
<location filename="../../gui/canvas/bar.py" />
<source>cancel</source>
<translation>取消</translation>
</message>
<message>
<location filename="../../gui/canvas/bar.py" />
<source>part of a word</source>
<translation>选单词的一部分</translation>
</message>
<message>
<location filename="../../gui/canvas/bar.py" />
<source>relabel</source>
<translation>改标签</translation>
</message>
<message>
<location filename="../../gui/canvas/bar.py" />
<source>find a label</source>
<translation>查找标签</translation>
</message>
<message>
<location filename="../../gui/canvas/bar.py" />
<source>delete</source>
<translation>删除</translation>
</message>
<message>
<location filename="../../gui/canvas/bar.py" />
<source>accept</source>
<translation>接受</translation>
</message>
<message>
<location filename="../../gui/canvas/bar.py" />
<source>reject</source>
<translation>拒绝</translation>
</message>
<message>
<location filename="../../gui/canvas/bar.py" />
<source>tag</source>
<translation>标记</translation>
</message>
<message>
<location filename="../../gui/canvas/bar.py" />
<source>pick words</source>
<translation>选词</translation>
</message>
<message>
<location filename="../../gui/canvas/bar.py" />
<source>select</source>
<translation>选择</translation>
</message>
<message>
<location filename="../../gui/canvas/bar.py" />
<source>check suggestions</source>
<translation>核对建议</translation>
</message>
<message>
<location filename="../../gui/canvas/bar.py" />
<source>accept all</source>
<translation>全部接受</translation>
</message>
<message>
<location filename="../../gui/canvas/bar.py" />
<source>done and next</source>
<translation>完成并继续</translation>
</message>
<message>
<location filename="../../gui/canvas/bar.py" />
<source>Keys</source>
<translation>按键</translation>
</message>
<message>
<location filename="../../gui/canvas/commands.py" />
<source>Label, accept or finish</source>
<translation>标注、接受或完成</translation>
</message>
<message>
<location filename="../../gui/canvas/commands.py" />
<source>Done and next</source>
<translation>完成并转到下一句</translation>
</message>
<message>
<location filename="../../gui/canvas/commands.py" />
<source>Accept all, done and next</source>
<translation>全部接受、完成并转到下一句</translation>
</message>
<message>
<location filename="../../gui/canvas/commands.py" />
<source>Done or not done</source>
<translation>切换完成状态</translation>
</message>
<message>
<location filename="../../gui/canvas/commands.py" />
<source>Accept</source>
<translation>接受</translation>
</message>
<message>
<location filename="../../gui/canvas/commands.py" />
<source>Reject or delete</source>
<translation>拒绝或删除</translation>
</message>
<message>
<location filename="../../gui/canvas/commands.py" />
<source>Next suggestion</source>
<translation>下一条建议</translation>
</message>
<message>
<location filename="../../gui/canvas/commands.py" />
<source>Previous suggestion</source>
<translation>上一条建议</translation>
</message>
<message>
<location filename="../../gui/canvas/commands.py" />
<source>Pick words, or find a label</source>
<translation>选词或查找标签</translation>
</message>
<message>
<location filename="../../gui/canvas/commands.py" />
<source>Label all occurrences…</source>
<translation>标注所有相同文本…</translation>
</message>
<message>
<location filename="../../gui/canvas/commands.py" />
<source>Flag with a note…</source>
<translation>标为存疑并备注…</translation>
</message>
<message>
<location filename="../../gui/canvas/commands.py" />
<source>Copy</source>
<translation>复制</translation>
</message>
<message>
<location filename="../../gui/canvas/commands.py" />
<source>BIO row</source>
<translation>BIO 标记行</translation>
</message>
<message>
<location filename="../../gui/canvas/commands.py" />
<source>Larger text</source>
<translation>放大文字</translation>
</message>
<message>
<location filename="../../gui/canvas/commands.py" />
<source>Smaller text</source>
<translation>缩小文字</translation>
</message>
<message>
<location filename="../../gui/canvas/commands.py" />
<source>Usual text size</source>
<translation>默认文字大小</translation>
</message>
<message>
<location filename="../../gui/canvas/commands.py" />
<source>Previous sentence</source>
<translation>上一句</translation>
</message>
<message>
<location filename="../../gui/canvas/commands.py" />
<source>Next sentence</source>
<translation>下一句</translation>
</message>
<message>
<location filename="../../gui/canvas/commands.py" />
<source>Previous span</source>
<translation>上一处标注</translation>
</message>
<message>
<location filename="../../gui/canvas/commands.py" />
<source>Next span</source>
<translation>下一处标注</translation>
</message>
<message>
<location filename="../../gui/canvas/commands.py" />
<source>Cursor left</source>
<translation>光标左移</translation>
</message>
<message>
<location filename="../../gui/canvas/commands.py" />
<source>Cursor right</source>
<translation>光标右移</translation>
</message>
<message>
<location filename="../../gui/canvas/commands.py" />
<source>Previous word</source>
<translation>上一个词</translation>
</message>
<message>
<location filename="../../gui/canvas/commands.py" />
<source>Next word</source>
<translation>下一个词</translation>
</message>
<message>
<location filename="../../gui/canvas/commands.py" />
<source>Start of the sentence</source>
<translation>句首</translation>
</message>
<message>
<location filename="../../gui/canvas/commands.py" />
<source>End of the sentence</source>
<translation>句尾</translation>
</message>
<message>
<location filename="../../gui/canvas/commands.py" />
<source>Select left</source>
<translation>向左选择</translation>
</message>
<message>
<location filename="../../gui/canvas/commands.py" />
<source>Select right</source>
<translation>向右选择</translation>
</message>
<message>
<location filename="../../gui/canvas/commands.py" />
<source>Select a word left</source>
<translation>向左选择一个词</translation>
</message>
<message>
<location filename="../../gui/canvas/commands.py" />
<source>Select a word right</source>
<translation>向右选择一个词</translation>
</message>
<message>
<location filename="../../gui/canvas/commands.py" />
<source>Select a letter left</source>
<translation>向左选择一个字母</translation>
</message>
<message>
<location filename="../../gui/canvas/commands.py" />
<source>Select a letter right</source>
<translation>向右选择一个字母</translation>
</message>
<message>
<location filename="../../gui/canvas/commands.py" />
<source>Select to the start</source>
<translation>选至句首</translation>
</message>
<message>
<location filename="../../gui/canvas/commands.py" />
<source>Select to the end</source>
<translation>选至句尾</translation>
</message>
<message>
<location filename="../../gui/canvas/commands.py" />
<source>Begin the selection earlier</source>
<translation>选区起点左移</translation>
</message>
<message>
<location filename="../../gui/canvas/commands.py" />
<source>Begin it later</source>
<translation>选区起点右移</translation>
</message>
<message>
<location filename="../../gui/canvas/commands.py" />
<source>Deselect</source>
<translation>取消选择</translation>
</message>
<message>
<location filename="../../gui/canvas/gestures.py" />
<source>Text to label</source>
<translation>待标注文本</translation>
</message>
<message>
<location filename="../../gui/canvas/gestures.py" />
<source>Label all occurrences (Ctrl+Shift+L)</source>
<translation>标注所有相同文本（Ctrl+Shift+L）</translation>
</message>
<message>
<location filename="../../gui/canvas/gestures.py" />
<source>Delete or reject (X)</source>
<translation>删除或拒绝（X）</translation>
</message>
<message>
<location filename="../../gui/canvas/gestures.py" />
<source>There are no more suggestions nearby.</source>
<translation>附近没有更多建议了。</translation>
</message>
<message>
<location filename="../../gui/canvas/gestures.py" />
<source>There are no more spans nearby.</source>
<translation>附近没有更多标注了。</translation>
</message>
<message>
<location filename="../../gui/canvas/gestures.py" />
<source>Select some text first.</source>
<translation>请先选择文本。</translation>
</message>
<message>
<location filename="../../gui/canvas/gestures.py" />
<source>Accept a suggestion</source>
<translation>接受建议</translation>
</message>
<message>
<location filename="../../gui/canvas/gestures.py" />
<source>Correct a suggestion</source>
<translation>修正建议</translation>
</message>
<message>
<location filename="../../gui/canvas/gestures.py" />
<source>Label a span</source>
<translation>添加标注</translation>
</message>
<message>
<location filename="../../gui/canvas/gestures.py" />
<source>Delete a span</source>
<translation>删除标注</translation>
</message>
<message>
<location filename="../../gui/canvas/gestures.py" />
<source>Reject a suggestion</source>
<translation>拒绝建议</translation>
</message>
<message>
<location filename="../../gui/canvas/gestures.py" />
<source>Mark a sentence done</source>
<translation>将句子标为完成</translation>
</message>
<message>
<location filename="../../gui/canvas/gestures.py" />
<source>Reopen a sentence</source>
<translation>将句子改为未完成</translation>
</message>
<message>
<location filename="../../gui/canvas/letters.py" />
<source>Press Space first, then type the label's name.</source>
<translation>请先按空格，再输入标签名称。</translation>
</message>
<message>
<location filename="../../gui/canvas/notes.py" />
<source>Flag this sentence</source>
<translation>将此句标为存疑</translation>
</message>
<message>
<location filename="../../gui/canvas/notes.py" />
<source>A note (optional)</source>
<translation>备注（可选）</translation>
</message>
<message>
<location filename="../../gui/canvas/notes.py" />
<source>Flag</source>
<translation>标为存疑</translation>
</message>
<message>
<location filename="../../gui/canvas/notes.py" />
<source>Remove the flag</source>
<translation>取消存疑</translation>
</message>
<message>
<location filename="../../gui/canvas/occurrences.py" />
<source>Label all occurrences</source>
<translation>标注所有相同文本</translation>
</message>
<message>
<location filename="../../gui/canvas/occurrences.py" />
<source>Occurrences</source>
<translation>出现位置</translation>
</message>
<message>
<location filename="../../gui/canvas/occurrences.py" />
<source>Tick all</source>
<translation>全选</translation>
</message>
<message>
<location filename="../../gui/canvas/occurrences.py" />
<source>Untick all</source>
<translation>全不选</translation>
</message>
<message>
<location filename="../../gui/canvas/occurrences.py" />
<source>Label “{text}” as</source>
<translation>将“{text}”标为</translation>
</message>
<message>
<location filename="../../gui/canvas/occurrences.py" />
<source>Searching…</source>
<translation>正在搜索…</translation>
</message>
<message>
<location filename="../../gui/canvas/occurrences.py" />
<source>These are the first {count:,}. Label them, then do this again.</source>
<translation>这里只列出前 {count:,} 处。标注之后可再次执行。</translation>
</message>
<message>
<location filename="../../gui/canvas/occurrences.py" />
<source>Untick what is no entity (click, or Space). Places that you labelled otherwise or rejected begin unticked.</source>
<translation>取消勾选不是实体的项（单击或按空格）。已另作标注或已拒绝的位置默认不勾选。</translation>
</message>
<message>
<location filename="../../gui/canvas/occurrences.py" />
<source>Every occurrence has this label already.</source>
<translation>所有出现位置都已有此标签。</translation>
</message>
<message>
<location filename="../../gui/canvas/occurrences.py" />
<source>Label {count:,} of {total:,}</source>
<translation>标注 {count:,} 处（共 {total:,} 处）</translation>
</message>
<message>
<location filename="../../gui/canvas/occurrences.py" />
<source>Label {count:,} occurrences</source>
<translation>标注 {count:,} 处相同文本</translation>
</message>
<message>
<location filename="../../gui/canvas/occurrences.py" />
<source>Labelled {count:,} occurrences</source>
<translation>已标注 {count:,} 处</translation>
</message>
<message>
<location filename="../../gui/canvas/origins.py" />
<source>Labelled by {name}</source>
<translation>由 {name} 标注</translation>
</message>
<message>
<location filename="../../gui/canvas/origins.py" />
<source>Origin not recorded</source>
<translation>来源未记录</translation>
</message>
<message>
<location filename="../../gui/canvas/origins.py" />
<source>From the dictionary {name}</source>
<translation>来自词典 {name}</translation>
</message>
<message>
<location filename="../../gui/canvas/origins.py" />
<source>From the model {name}</source>
<translation>来自模型 {name}</translation>
</message>
<message>
<location filename="../../gui/canvas/origins.py" />
<source>From the file {name}</source>
<translation>来自文件 {name}</translation>
</message>
<message>
<location filename="../../gui/canvas/origins.py" />
<source>Suggestion</source>
<translation>建议</translation>
</message>
<message>
<location filename="../../gui/canvas/picker.py" />
<source>Find a label, or name a new one</source>
<translation>查找标签，或输入新标签的名称</translation>
</message>
<message>
<location filename="../../gui/canvas/picker.py" />
<source>Find a label</source>
<translation>查找标签</translation>
</message>
<message>
<location filename="../../gui/canvas/picker.py" />
<source>Labels</source>
<translation>标签</translation>
</message>
<message>
<location filename="../../gui/canvas/picker.py" />
<source>Find a label (Space)</source>
<translation>查找标签（空格键）</translation>
</message>
<message>
<location filename="../../gui/canvas/picker.py" />
<source>New label: {name}</source>
<translation>新建标签：{name}</translation>
</message>
<message>
<location filename="../../gui/canvas/tags.py" />
<source>Add a label first.</source>
<translation>请先添加标签。</translation>
</message>
<message>
<location filename="../../gui/canvas/tags.py" />
<source>Change a tag</source>
<translation>更改 BIO 标记</translation>
</message>
<message>
<location filename="../../gui/common/commands.py" />
<source>File</source>
<translation>文件</translation>
</message>
<message>
<location filename="../../gui/common/commands.py" />
<source>Edit</source>
<translation>编辑</translation>
</message>
<message>
<location filename="../../gui/common/commands.py" />
<source>Annotate</source>
<translation>标注</translation>
</message>
<message>
<location filename="../../gui/common/commands.py" />
<source>Review</source>
<translation>审核</translation>
</message>
<message>
<location filename="../../gui/common/commands.py" />
<source>Model</source>
<translation>模型</translation>
</message>
<message>
<location filename="../../gui/common/commands.py" />
<source>View</source>
<translation>视图</translation>
</message>
<message>
<location filename="../../gui/common/commands.py" />
<source>Help</source>
<translation>帮助</translation>
</message>
<message>
<location filename="../../gui/common/label_mapping.py" />
<source>These labels are not in your project. Does one mean a label of yours?</source>
<translation>项目中没有以下标签。它们是否对应你已有的标签？</translation>
</message>
<message>
<location filename="../../gui/common/label_mapping.py" />
<source>Which of your labels does each of its labels mean?</source>
<translation>它的各个标签对应你的哪个标签？</translation>
</message>
<message>
<location filename="../../gui/common/label_mapping.py" />
<source>Do not use</source>
<translation>不使用</translation>
</message>
<message>
<location filename="../../gui/common/label_mapping.py" />
<source>Add as a new label</source>
<translation>添加为新标签</translation>
</message>
<message>
<location filename="../../gui/common/widgets.py" />
<source>Cancel</source>
<translation>取消</translation>
</message>
<message>
<location filename="../../gui/entities/actions.py" />
<source>Its suggestions become spans that nobody has checked (A)</source>
<translation>把它的建议变成未经核对的标注（A）</translation>
</message>
<message>
<location filename="../../gui/entities/actions.py" />
<source>Reject all</source>
<translation>全部拒绝</translation>
</message>
<message>
<location filename="../../gui/entities/actions.py" />
<source>Its suggestions and unchecked spans go. Checked spans stay (X)</source>
<translation>去掉它的建议和未经核对的标注，保留已核对的标注（X）</translation>
</message>
<message>
<location filename="../../gui/entities/actions.py" />
<source>Change the label</source>
<translation>更改标签</translation>
</message>
<message>
<location filename="../../gui/entities/actions.py" />
<source>Merge “{name}” with</source>
<translation>将“{name}”与哪个实体合并</translation>
</message>
<message>
<location filename="../../gui/entities/actions.py" />
<source>Merge the chosen rows</source>
<translation>合并所选行</translation>
</message>
<message>
<location filename="../../gui/entities/actions.py" />
<source>Merge with…</source>
<translation>合并到…</translation>
</message>
<message>
<location filename="../../gui/entities/actions.py" />
<source>Split off</source>
<translation>拆出</translation>
</message>
<message>
<location filename="../../gui/entities/actions.py" />
<source>Name, id and note…</source>
<translation>名称、编号和备注…</translation>
</message>
<message>
<location filename="../../gui/entities/actions.py" />
<source>Never suggest again</source>
<translation>不再建议</translation>
</message>
<message>
<location filename="../../gui/entities/actions.py" />
<source>Changed {count:,} mentions of “{name}”</source>
<translation>已更改“{name}”的 {count:,} 次提及</translation>
</message>
<message>
<location filename="../../gui/entities/alias_list.py" />
<source>Are these the same?</source>
<translation>是同一个实体吗？</translation>
</message>
<message>
<location filename="../../gui/entities/alias_list.py" />
<source>Untick those that you doubt. You are then asked about them one at a time.</source>
<translation>拿不准的请取消勾选，之后会逐对询问。</translation>
</message>
<message>
<location filename="../../gui/entities/alias_list.py" />
<source>Merge the ticked pairs</source>
<translation>合并勾选的名称</translation>
</message>
<message>
<location filename="../../gui/entities/aliases.py" />
<source>No names look alike.</source>
<translation>没有发现相似的名称。</translation>
</message>
<message>
<location filename="../../gui/entities/aliases.py" />
<source>Looking for aliases</source>
<translation>正在查找别名</translation>
</message>
<message>
<location filename="../../gui/entities/aliases.py" />
<source>Contexts</source>
<translation>上下文</translation>
</message>
<message>
<location filename="../../gui/entities/aliases.py" />
<source>Not an entity ({key})</source>
<translation>不是实体（{key}）</translation>
</message>
<message>
<location filename="../../gui/entities/aliases.py" />
<source>It is rejected and never suggested again. Checked spans stay</source>
<translation>去掉它且以后不再建议，保留已核对的标注</translation>
</message>
<message>
<location filename="../../gui/entities/aliases.py" />
<source>Mentions: {count:,}</source>
<translation>提及 {count:,} 次</translation>
</message>
<message>
<location filename="../../gui/entities/aliases.py" />
<source>In your register</source>
<translation>名录中已有</translation>
</message>
<message>
<location filename="../../gui/entities/aliases.py" />
<source>Back (Backspace)</source>
<translation>上一对（退格键）</translation>
</message>
<message>
<location filename="../../gui/entities/aliases.py" />
<source>Skip (S)</source>
<translation>跳过（S）</translation>
</message>
<message>
<location filename="../../gui/entities/aliases.py" />
<source>Different (N)</source>
<translation>不是（N）</translation>
</message>
<message>
<location filename="../../gui/entities/aliases.py" />
<source>The same (Y)</source>
<translation>是同一个（Y）</translation>
</message>
<message>
<location filename="../../gui/entities/aliases.py" />
<source>Close</source>
<translation>关闭</translation>
</message>
<message>
<location filename="../../gui/entities/aliases.py" />
<source>There are no more proposed aliases.</source>
<translation>待确认的别名已全部看完。</translation>
</message>
<message>
<location filename="../../gui/entities/aliases.py" />
<source>{count} likeliest as a list (L)</source>
<translation>列出最像的 {count} 对（L）</translation>
</message>
<message>
<location filename="../../gui/entities/aliases.py" />
<source>Likeness {score:.0%} · at most {count:,} left</source>
<translation>相似度 {score:.0%} · 最多还有 {count:,} 对</translation>
</message>
<message>
<location filename="../../gui/entities/chart.py" />
<source>Mentions over time</source>
<translation>提及次数随时间的变化</translation>
</message>
<message>
<location filename="../../gui/entities/chart.py" />
<source>At most {count:,} in {days:,} days</source>
<translation>每 {days:,} 天最多 {count:,} 次</translation>
</message>
<message>
<location filename="../../gui/entities/chart.py" />
<source>At most {count:,} a day</source>
<translation>每天最多 {count:,} 次</translation>
</message>
<message>
<location filename="../../gui/entities/commands.py" />
<source>Tag a folder…</source>
<translation>识别文件夹…</translation>
</message>
<message>
<location filename="../../gui/entities/commands.py" />
<source>Export the entities…</source>
<translation>导出实体…</translation>
</message>
<message>
<location filename="../../gui/entities/contexts.py" />
<source>Show more</source>
<translation>显示更多</translation>
</message>
<message>
<location filename="../../gui/entities/contexts.py" />
<source>This mention</source>
<translation>这一处</translation>
</message>
<message>
<location filename="../../gui/entities/contexts.py" />
<source>A accepts it and X rejects it. Drag an edge to correct it</source>
<translation>按 A 接受，按 X 拒绝，拖动边缘可修正范围</translation>
</message>
<message>
<location filename="../../gui/entities/contexts.py" />
<source>Open in Annotate</source>
<translation>在标注页打开</translation>
</message>
<message>
<location filename="../../gui/entities/contexts.py" />
<source>Save as a web page…</source>
<translation>另存为网页…</translation>
</message>
<message>
<location filename="../../gui/entities/contexts.py" />
<source>This sentence's document, with its entities highlighted</source>
<translation>此句所在的文档，实体高亮显示</translation>
</message>
<message>
<location filename="../../gui/entities/contexts.py" />
<source>{name} and {count:,} more</source>
<translation>{name} 及另外 {count:,} 个</translation>
</message>
<message>
<location filename="../../gui/entities/contexts.py" />
<source>Choose an entity to see where it occurs.</source>
<translation>选择一个实体，查看它出现的位置。</translation>
</message>
<message>
<location filename="../../gui/entities/contexts.py" />
<source>{label} · mentions: {mentions:,} · documents: {documents:,}</source>
<translation>{label} · 提及 {mentions:,} 次 · {documents:,} 篇文档</translation>
</message>
<message>
<location filename="../../gui/entities/contexts.py" />
<source>First seen on {first}, last on {last}</source>
<translation>最早见于 {first}，最近见于 {last}</translation>
</message>
<message>
<location filename="../../gui/entities/contexts.py" />
<source>First seen in {first}, last in {last}</source>
<translation>首次见于 {first}，最近见于 {last}</translation>
</message>
<message>
<location filename="../../gui/entities/contexts.py" />
<source>Sources: {names}</source>
<translation>来源：{names}</translation>
</message>
<message>
<location filename="../../gui/entities/contexts.py" />
<source>{names} can also mean another entity. Check each mention.</source>
<translation>{names} 也可能指另一个实体，请逐处核对。</translation>
</message>
<message>
<location filename="../../gui/entities/contexts.py" />
<source>In documents with: {names}</source>
<translation>常一同出现：{names}</translation>
</message>
<message>
<location filename="../../gui/entities/contexts.py" />
<source>From {name}</source>
<translation>来自 {name}</translation>
</message>
<message>
<location filename="../../gui/entities/date_question.py" />
<source>Which day is {date} in your documents?</source>
<translation>文档中的 {date} 是哪一天？</translation>
</message>
<message>
<location filename="../../gui/entities/date_question.py" />
<source>Day {day} of month {month}</source>
<translation>{month} 月 {day} 日</translation>
</message>
<message>
<location filename="../../gui/entities/dialogs.py" />
<source>Name, id and note</source>
<translation>名称、编号和备注</translation>
</message>
<message>
<location filename="../../gui/entities/dialogs.py" />
<source>Preferred name</source>
<translation>首选名称</translation>
</message>
<message>
<location filename="../../gui/entities/dialogs.py" />
<source>Search entities</source>
<translation>搜索实体</translation>
</message>
<message>
<location filename="../../gui/entities/dialogs.py" />
<source>Choose</source>
<translation>选择</translation>
</message>
<message>
<location filename="../../gui/entities/dialogs.py" />
<source>Names that are never suggested</source>
<translation>不再建议的名称</translation>
</message>
<message>
<location filename="../../gui/entities/dialogs.py" />
<source>Suggest again</source>
<translation>恢复建议</translation>
</message>
<message>
<location filename="../../gui/entities/dialogs.py" />
<source>New since a date</source>
<translation>某日起新出现</translation>
</message>
<message>
<location filename="../../gui/entities/dialogs.py" />
<source>Show the entities that no document before this day has.</source>
<translation>只显示在这一天之前的文档中从未出现的实体。</translation>
</message>
<message>
<location filename="../../gui/entities/dialogs.py" />
<source>Show</source>
<translation>显示</translation>
</message>
<message>
<location filename="../../gui/entities/exporting.py" />
<source>Excel workbook</source>
<translation>Excel 工作簿</translation>
</message>
<message>
<location filename="../../gui/entities/exporting.py" />
<source>CSV, three files</source>
<translation>CSV（三个文件）</translation>
</message>
<message>
<location filename="../../gui/entities/exporting.py" />
<source>Web page with highlights</source>
<translation>带高亮的网页</translation>
</message>
<message>
<location filename="../../gui/entities/exporting.py" />
<source>{project} entities</source>
<translation>{project} 实体</translation>
</message>
<message>
<location filename="../../gui/entities/exporting.py" />
<source>Export the entities</source>
<translation>导出实体</translation>
</message>
<message>
<location filename="../../gui/entities/exporting.py" />
<source>Export the document</source>
<translation>导出文档</translation>
</message>
<message>
<location filename="../../gui/entities/exporting.py" />
<source>{name} exists. Choose it by its full name to replace it.</source>
<translation>{name} 已存在。如需替换，请选择其完整文件名。</translation>
</message>
<message>
<location filename="../../gui/entities/exporting.py" />
<source>Wrote {mentions:,} mentions of {entities:,} entities to {files}.</source>
<translation>已将 {entities:,} 个实体的 {mentions:,} 次提及写入 {files}。</translation>
</message>
<message>
<location filename="../../gui/entities/exporting.py" />
<source>Exporting the entities</source>
<translation>正在导出实体</translation>
</message>
<message>
<location filename="../../gui/entities/exporting.py" />
<source>Open the file</source>
<translation>打开文件</translation>
</message>
<message>
<location filename="../../gui/entities/filters.py" />
<source>Suggestions</source>
<translation>建议</translation>
</message>
<message>
<location filename="../../gui/entities/filters.py" />
<source>Register</source>
<translation>名录</translation>
</message>
<message>
<location filename="../../gui/entities/filters.py" />
<source>Suggestions from {level:.0%}</source>
<translation>置信度 {level:.0%} 以上的建议</translation>
</message>
<message>
<location filename="../../gui/entities/filters.py" />
<source>All suggestions</source>
<translation>全部建议</translation>
</message>
<message>
<location filename="../../gui/entities/filters.py" />
<source>No suggestions</source>
<translation>不含建议</translation>
</message>
<message>
<location filename="../../gui/entities/filters.py" />
<source>Not in your register</source>
<translation>名录之外</translation>
</message>
<message>
<location filename="../../gui/entities/filters.py" />
<source>In the register or not</source>
<translation>名录内外</translation>
</message>
<message>
<location filename="../../gui/entities/filters.py" />
<source>All labels</source>
<translation>全部标签</translation>
</message>
<message>
<location filename="../../gui/entities/filters.py" />
<source>All documents</source>
<translation>全部文档</translation>
</message>
<message>
<location filename="../../gui/entities/filters.py" />
<source>New since {name}</source>
<translation>新出现：{name} 起</translation>
</message>
<message>
<location filename="../../gui/entities/filters.py" />
<source>New since a date…</source>
<translation>某日起新出现…</translation>
</message>
<message>
<location filename="../../gui/entities/filters.py" />
<source>Old and new</source>
<translation>新旧实体</translation>
</message>
<message>
<location filename="../../gui/entities/folder.py" />
<source>Tagging needs a model. Label some sentences, then retrain.</source>
<translation>识别需要模型。请先标注一些句子，再重新训练。</translation>
</message>
<message>
<location filename="../../gui/entities/folder.py" />
<source>Tag a folder</source>
<translation>识别文件夹</translation>
</message>
<message>
<location filename="../../gui/entities/folder.py" />
<source>Tagging the folder</source>
<translation>正在识别文件夹</translation>
</message>
<message>
<location filename="../../gui/entities/mentions.py" />
<source>Here it means {name}</source>
<translation>此处指 {name}</translation>
</message>
<message>
<location filename="../../gui/entities/mentions.py" />
<source>Here “{name}” means</source>
<translation>此处的“{name}”指哪个实体</translation>
</message>
<message>
<location filename="../../gui/entities/mentions.py" />
<source>Here it means another entity…</source>
<translation>此处指另一个实体…</translation>
</message>
<message>
<location filename="../../gui/entities/mentions.py" />
<source>Here it means a new entity</source>
<translation>此处指一个新实体</translation>
</message>
<message>
<location filename="../../gui/entities/page.py" />
<source>Day and month in dates</source>
<translation>日期中日和月的顺序</translation>
</message>
<message>
<location filename="../../gui/entities/page.py" />
<source>Find aliases…</source>
<translation>查找别名…</translation>
</message>
<message>
<location filename="../../gui/entities/page.py" />
<source>Go through the names that may mean the same entity</source>
<translation>逐对确认可能指同一实体的名称</translation>
</message>
<message>
<location filename="../../gui/entities/page.py" />
<source>Finish the tagging</source>
<translation>识别剩余句子</translation>
</message>
<message>
<location filename="../../gui/entities/page.py" />
<source>Export as it is…</source>
<translation>按现状导出…</translation>
</message>
<message>
<location filename="../../gui/entities/page.py" />
<source>Export…</source>
<translation>导出…</translation>
</message>
<message>
<location filename="../../gui/entities/page.py" />
<source>Finish the tagging, then write a spreadsheet or a web page</source>
<translation>识别完剩余句子后，导出为表格或网页</translation>
</message>
<message>
<location filename="../../gui/entities/page.py" />
<source>Import your register…</source>
<translation>导入名录…</translation>
</message>
<message>
<location filename="../../gui/entities/page.py" />
<source>Names that are never suggested…</source>
<translation>不再建议的名称…</translation>
</message>
<message>
<location filename="../../gui/entities/page.py" />
<source>No entities yet</source>
<translation>还没有实体</translation>
</message>
<message>
<location filename="../../gui/entities/page.py" />
<source>Label some sentences and retrain. Your spans and the model's are listed here.</source>
<translation>标注一些句子并重新训练后，你标注的和模型识别的实体都会列在这里。</translation>
</message>
<message>
<location filename="../../gui/entities/page.py" />
<source>Go to Annotate</source>
<translation>前往标注</translation>
</message>
<message>
<location filename="../../gui/entities/page.py" />
<source>Counting the entities…</source>
<translation>正在统计实体…</translation>
</message>
<message>
<location filename="../../gui/entities/page.py" />
<source>{count:,} entities in {total:,} mentions.</source>
<translation>{count:,} 个实体，共提及 {total:,} 次。</translation>
</message>
<message>
<location filename="../../gui/entities/page.py" />
<source>Tagging</source>
<translation>正在识别</translation>
</message>
<message>
<location filename="../../gui/entities/register_import.py" />
<source>Spreadsheets</source>
<translation>电子表格</translation>
</message>
<message>
<location filename="../../gui/entities/register_import.py" />
<source>Import your register</source>
<translation>导入名录</translation>
</message>
<message>
<location filename="../../gui/entities/register_import.py" />
<source>Not used</source>
<translation>不使用</translation>
</message>
<message>
<location filename="../../gui/entities/register_import.py" />
<source>Name</source>
<translation>名称</translation>
</message>
<message>
<location filename="../../gui/entities/register_import.py" />
<source>Aliases</source>
<translation>别名</translation>
</message>
<message>
<location filename="../../gui/entities/register_import.py" />
<source>Column {number}</source>
<translation>第 {number} 列</translation>
</message>
<message>
<location filename="../../gui/entities/register_import.py" />
<source>Also use its names as a dictionary</source>
<translation>同时把其中的名称用作词典</translation>
</message>
<message>
<location filename="../../gui/entities/register_import.py" />
<source>Mentions that have one of a row's names are linked to that row.</source>
<translation>与某一行的名称或别名相同的提及，会关联到这一行。</translation>
</message>
<message>
<location filename="../../gui/entities/register_import.py" />
<source>Heading rows to skip</source>
<translation>跳过的表头行数</translation>
</message>
<message>
<location filename="../../gui/entities/register_import.py" />
<source>Import</source>
<translation>导入</translation>
</message>
<message>
<location filename="../../gui/entities/register_import.py" />
<source>Register: {added:,} added, {updated:,} updated.</source>
<translation>名录：新增 {added:,} 条，更新 {updated:,} 条。</translation>
</message>
<message>
<location filename="../../gui/entities/words.py" />
<source>Also written as {wordings}</source>
<translation>也写作 {wordings}</translation>
</message>
<message>
<location filename="../../gui/files/choices.py" />
<source>Automatic</source>
<translation>自动</translation>
</message>
<message>
<location filename="../../gui/files/choices.py" />
<source>Choose the column that holds the text</source>
<translation>请选择存放文本的列</translation>
</message>
<message>
<location filename="../../gui/files/choices.py" />
<source>A document a file</source>
<translation>每个文件一篇文档</translation>
</message>
<message>
<location filename="../../gui/files/choices.py" />
<source>A document a line</source>
<translation>每行一篇文档</translation>
</message>
<message>
<location filename="../../gui/files/choices.py" />
<source>Partly: records with spans are done, the others untouched</source>
<translation>部分：有标注的记录算完成，其余算未开始</translation>
</message>
<message>
<location filename="../../gui/files/choices.py" />
<source>Yes: every entity is marked, also where there is none</source>
<translation>是：所有实体都已标出，没有标注即没有实体</translation>
</message>
<message>
<location filename="../../gui/files/choices.py" />
<source>No: I will check every record</source>
<translation>否：我会逐条检查</translation>
</message>
<message>
<location filename="../../gui/files/choices.py" />
<source>Skip records that cannot be read</source>
<translation>跳过无法读取的记录</translation>
</message>
<message>
<location filename="../../gui/files/choices.py" />
<source>Format</source>
<translation>格式</translation>
</message>
<message>
<location filename="../../gui/files/choices.py" />
<source>Encoding</source>
<translation>编码</translation>
</message>
<message>
<location filename="../../gui/files/choices.py" />
<source>Text column</source>
<translation>文本列</translation>
</message>
<message>
<location filename="../../gui/files/choices.py" />
<source>Tag names</source>
<translation>标记名称</translation>
</message>
<message>
<location filename="../../gui/files/choices.py" />
<source>Fully labelled?</source>
<translation>已完整标注？</translation>
</message>
<message>
<location filename="../../gui/files/choices.py" />
<source>Automatic: {found}</source>
<translation>自动：{found}</translation>
</message>
<message>
<location filename="../../gui/files/choices.py" />
<source>, </source>
<translation>、</translation>
</message>
<message>
<location filename="../../gui/files/choices.py" />
<source>Leave out reviews that are too short, too long or unrelated</source>
<translation>排除过短、过长或无关的评论</translation>
</message>
<message>
<location filename="../../gui/files/choices.py" />
<source>Shortest</source>
<translation>最短</translation>
</message>
<message>
<location filename="../../gui/files/choices.py" />
<source>Longest</source>
<translation>最长</translation>
</message>
<message>
<location filename="../../gui/files/choices.py" />
<source>Words about the product, such as: battery, screen, price</source>
<translation>与商品有关的词，如：电池，屏幕，价格</translation>
</message>
<message>
<location filename="../../gui/files/choices.py" />
<source>Chinese characters or words</source>
<translation>个汉字或单词</translation>
</message>
<message>
<location filename="../../gui/files/choices.py" />
<source>Length</source>
<translation>长度</translation>
</message>
<message>
<location filename="../../gui/files/choices.py" />
<source>Mentions one of</source>
<translation>提到其中之一</translation>
</message>
<message>
<location filename="../../gui/files/choices.py" />
<source>any</source>
<translation>不限</translation>
</message>
<message>
<location filename="../../gui/files/commands.py" />
<source>Import a folder</source>
<translation>导入文件夹</translation>
</message>
<message>
<location filename="../../gui/files/commands.py" />
<source>Import files</source>
<translation>导入文件</translation>
</message>
<message>
<location filename="../../gui/files/commands.py" />
<source>Import a general corpus</source>
<translation>导入通用语料</translation>
</message>
<message>
<location filename="../../gui/files/commands.py" />
<source>Import a general corpus…</source>
<translation>导入通用语料…</translation>
</message>
<message>
<location filename="../../gui/files/export_dialog.py" />
<source>Export</source>
<translation>导出</translation>
</message>
<message>
<location filename="../../gui/files/export_dialog.py" />
<source>My texts</source>
<translation>我的文本</translation>
</message>
<message>
<location filename="../../gui/files/export_dialog.py" />
<source>General corpora</source>
<translation>通用语料</translation>
</message>
<message>
<location filename="../../gui/files/export_dialog.py" />
<source>They hold none of these labels: export them all</source>
<translation>这些句子里没有这些标签，全部导出</translation>
</message>
<message>
<location filename="../../gui/files/export_dialog.py" />
<source>Export them all, without these labels</source>
<translation>全部导出，但不含这些标签</translation>
</message>
<message>
<location filename="../../gui/files/export_dialog.py" />
<source>Leave these sentences out</source>
<translation>不导出这些句子</translation>
</message>
<message>
<location filename="../../gui/files/export_dialog.py" />
<source>Choose what to do with these sentences</source>
<translation>请选择如何处理这些句子</translation>
</message>
<message>
<location filename="../../gui/files/export_dialog.py" />
<source>Add the suggestions, apart from my spans</source>
<translation>附上建议（与我的标注分开存放）</translation>
</message>
<message>
<location filename="../../gui/files/export_dialog.py" />
<source>Split the documents into train, dev and test</source>
<translation>把文档划分为训练集、验证集和测试集</translation>
</message>
<message>
<location filename="../../gui/files/export_dialog.py" />
<source>Dev</source>
<translation>验证集</translation>
</message>
<message>
<location filename="../../gui/files/export_dialog.py" />
<source>Test</source>
<translation>测试集</translation>
</message>
<message>
<location filename="../../gui/files/export_dialog.py" />
<source>Seed</source>
<translation>随机种子</translation>
</message>
<message>
<location filename="../../gui/files/export_dialog.py" />
<source>Collection</source>
<translation>范围</translation>
</message>
<message>
<location filename="../../gui/files/export_dialog.py" />
<source>Only the relations, with their sentences and sources.</source>
<translation>只导出关系，附带所在的句子和来源。</translation>
</message>
<message>
<location filename="../../gui/files/export_dialog.py" />
<source>All {total:,} sentences, of which {done:,} are done.</source>
<translation>全部 {total:,} 句，其中 {done:,} 句已完成。</translation>
</message>
<message>
<location filename="../../gui/files/export_dialog.py" />
<source>Every document that has a done sentence, with its whole text.</source>
<translation>含有已完成句子的每篇文档，连同其全文。</translation>
</message>
<message>
<location filename="../../gui/files/export_dialog.py" />
<source>Only the {done:,} done sentences of {total:,}, because this format cannot say that a sentence is not yet labelled.</source>
<translation>只导出 {total:,} 句中已完成的 {done:,} 句，因为此格式无法表示句子尚未标注。</translation>
</message>
<message>
<location filename="../../gui/files/export_dialog.py" />
<source>These files exist: {names}</source>
<translation>这些文件已存在：{names}</translation>
</message>
<message>
<location filename="../../gui/files/export_dialog.py" />
<source>Replace them</source>
<translation>替换</translation>
</message>
<message>
<location filename="../../gui/files/export_dialog.py" />
<source>Exporting</source>
<translation>正在导出</translation>
</message>
<message>
<location filename="../../gui/files/import_dialog.py" />
<source>Left out</source>
<translation>已排除</translation>
</message>
<message>
<location filename="../../gui/files/import_dialog.py" />
<source>Why</source>
<translation>原因</translation>
</message>
<message>
<location filename="../../gui/files/import_dialog.py" />
<source>Nothing is added until you press Import, and Undo takes it back.</source>
<translation>点击“导入”之前不会添加任何内容，导入后也可以撤销。</translation>
</message>
<message>
<location filename="../../gui/files/import_dialog.py" />
<source>Kinner borrows labelled sentences from it that are like your own.</source>
<translation>Kinner 会从中借用与你的文本相似的已标注句子。</translation>
</message>
<message>
<location filename="../../gui/files/import_dialog.py" />
<source>Reading…</source>
<translation>正在读取…</translation>
</message>
<message>
<location filename="../../gui/files/import_dialog.py" />
<source>It has no labels to borrow. Its sentences still help the basic model to learn its character vectors.</source>
<translation>其中没有可借用的标注，但这些句子仍能帮助基础模型学习字向量。</translation>
</message>
<message>
<location filename="../../gui/files/import_dialog.py" />
<source>Left out ({count:,})</source>
<translation>已排除（{count:,}）</translation>
</message>
<message>
<location filename="../../gui/files/import_dialog.py" />
<source>Documents to import: {count:,}.</source>
<translation>将导入 {count:,} 篇文档。</translation>
</message>
<message>
<location filename="../../gui/files/import_dialog.py" />
<source>Only the first {count:,} records were read for this preview.</source>
<translation>此预览只读取了前 {count:,} 条记录。</translation>
</message>
<message>
<location filename="../../gui/files/import_dialog.py" />
<source>Suggestions to review: {count:,}.</source>
<translation>待审核的建议：{count:,} 条。</translation>
</message>
<message>
<location filename="../../gui/files/import_dialog.py" />
<source>Spans: {counts}</source>
<translation>标注：{counts}</translation>
</message>
<message>
<location filename="../../gui/files/running.py" />
<source>Nothing was imported. You can mend the file, or go on without such records.</source>
<translation>没有导入任何内容。你可以修正文件，或跳过这类记录继续。</translation>
</message>
<message>
<location filename="../../gui/files/running.py" />
<source>Skip bad records</source>
<translation>跳过错误记录</translation>
</message>
<message>
<location filename="../../gui/files/running.py" />
<source>Importing</source>
<translation>正在导入</translation>
</message>
<message>
<location filename="../../gui/help/manual.py" />
<source>Manual</source>
<translation>使用手册</translation>
</message>
<message>
<location filename="../../gui/help/manual.py" />
<source>Search the manual</source>
<translation>搜索手册</translation>
</message>
<message>
<location filename="../../gui/help/manual.py" />
<source>Pages</source>
<translation>目录</translation>
</message>
<message>
<location filename="../../gui/help/manual.py" />
<source>Back</source>
<translation>返回</translation>
</message>
<message>
<location filename="../../gui/help/manual.py" />
<source>No page has these words.</source>
<translation>手册中没有这些词。</translation>
</message>
<message>
<location filename="../../gui/help/tour.py" />
<source>Drag over a name in the text, then click its label. A name with a dashed outline is a suggestion: click it and press A to accept it.</source>
<translation>在正文中拖选一个名称，再点击它的标签。带虚线框的是建议：点一下，按 A 即可接受。</translation>
</message>
<message>
<location filename="../../gui/help/tour.py" />
<source>When every name in the sentence is labelled, press “Done”: the model learns that the rest is no name. “Accept all” takes the suggestions first.</source>
<translation>句中的名称都标好后，点击“完成”，模型会把其余文字学成“不是名称”。建议都对的话，点“全部接受”即可一并完成。</translation>
</message>
<message>
<location filename="../../gui/help/tour.py" />
<source>The demo has enough done sentences already. Press “Start training” at the top right. The basic model needs no download.</source>
<translation>示例项目里已完成的句子够用了。请点击右上角的“开始训练”。选“使用基础模型”则不必下载。</translation>
</message>
<message>
<location filename="../../gui/help/tour.py" />
<source>Here you check what the model found. Click a suggestion, then press A to accept it or X to reject it. Each retrain learns from your corrections.</source>
<translation>在这里核对模型找到的名称。点一下建议，按 A 接受，按 X 拒绝。每次重新训练，模型都会从你的修正中学习。</translation>
</message>
<message>
<location filename="../../gui/help/tour.py" />
<source>These are all the names, yours and the model's. “Export…” writes the spreadsheet. For your own text, choose File &gt; New project. F1 opens the manual.</source>
<translation>你标注的和模型找到的名称都在这里，点击“导出…”即可得到表格。要处理自己的文本，请选“文件 &gt; 新建项目”。按 F1 可打开手册。</translation>
</message>
<message>
<location filename="../../gui/help/tour.py" />
<source>Skip the tour</source>
<translation>跳过引导</translation>
</message>
<message>
<location filename="../../gui/help/tour.py" />
<source>Step {number} of {count}</source>
<translation>第 {number} / {count} 步</translation>
</message>
<message>
<location filename="../../gui/help/tour.py" />
<source>Next</source>
<translation>下一步</translation>
</message>
<message>
<location filename="../../gui/help/tour.py" />
<source>Finish the tour</source>
<translation>结束引导</translation>
</message>
<message>
<location filename="../../gui/labels/commands.py" />
<source>New label…</source>
<translation>新建标签…</translation>
</message>
<message>
<location filename="../../gui/labels/commands.py" />
<source>Labels…</source>
<translation>标签…</translation>
</message>
<message>
<location filename="../../gui/labels/commands.py" />
<source>Dictionaries and patterns…</source>
<translation>词典与规则…</translation>
</message>
<message>
<location filename="../../gui/labels/dictionaries.py" />
<source>Dictionaries</source>
<translation>词典</translation>
</message>
<message>
<location filename="../../gui/labels/dictionaries.py" />
<source>Remove</source>
<translation>移除</translation>
</message>
<message>
<location filename="../../gui/labels/dictionaries.py" />
<source>Import…</source>
<translation>导入…</translation>
</message>
<message>
<location filename="../../gui/labels/dictionaries.py" />
<source>Label everything with them…</source>
<translation>用词典标注全部文本…</translation>
</message>
<message>
<location filename="../../gui/labels/dictionaries.py" />
<source>Type terms in</source>
<translation>手动输入词条</translation>
</message>
<message>
<location filename="../../gui/labels/dictionaries.py" />
<source>No dictionary yet</source>
<translation>还没有词典</translation>
</message>
<message>
<location filename="../../gui/labels/dictionaries.py" />
<source>Import a list of terms, or a table of terms and labels. They are suggested wherever they occur.</source>
<translation>导入词表，或包含词条和标签的表格。词条出现之处都会给出建议。</translation>
</message>
<message>
<location filename="../../gui/labels/dictionaries.py" />
<source>Search the terms</source>
<translation>搜索词条</translation>
</message>
<message>
<location filename="../../gui/labels/dictionaries.py" />
<source>A new term</source>
<translation>新词条</translation>
</message>
<message>
<location filename="../../gui/labels/dictionaries.py" />
<source>Add</source>
<translation>添加</translation>
</message>
<message>
<location filename="../../gui/labels/dictionaries.py" />
<source>Change to {name}</source>
<translation>改为 {name}</translation>
</message>
<message>
<location filename="../../gui/labels/dictionaries.py" />
<source>Term lists and tables</source>
<translation>词表和表格</translation>
</message>
<message>
<location filename="../../gui/labels/dictionaries.py" />
<source>All files</source>
<translation>所有文件</translation>
</message>
<message>
<location filename="../../gui/labels/dictionaries.py" />
<source>Import a dictionary</source>
<translation>导入词典</translation>
</message>
<message>
<location filename="../../gui/labels/dictionaries.py" />
<source>My terms</source>
<translation>我的词条</translation>
</message>
<message>
<location filename="../../gui/labels/dictionary_import.py" />
<source>Reading the dictionary</source>
<translation>正在读取词典</translation>
</message>
<message>
<location filename="../../gui/labels/dictionary_import.py" />
<source>No column</source>
<translation>无</translation>
</message>
<message>
<location filename="../../gui/labels/dictionary_import.py" />
<source>Column {number}: {cell}</source>
<translation>第 {number} 列：{cell}</translation>
</message>
<message>
<location filename="../../gui/labels/dictionary_import.py" />
<source>Guess each from my spans</source>
<translation>根据我的标注逐个推测</translation>
</message>
<message>
<location filename="../../gui/labels/dictionary_import.py" />
<source>Terms</source>
<translation>词条</translation>
</message>
<message>
<location filename="../../gui/labels/dictionary_import.py" />
<source>Terms without a label</source>
<translation>没有标签的词条</translation>
</message>
<message>
<location filename="../../gui/labels/dictionary_import.py" />
<source>Working…</source>
<translation>正在处理…</translation>
</message>
<message>
<location filename="../../gui/labels/dictionary_import.py" />
<source>Terms: {count:,}</source>
<translation>词条：{count:,} 个</translation>
</message>
<message>
<location filename="../../gui/labels/dictionary_import.py" />
<source>Choose a label for the terms that have none. To guess, label some text first.</source>
<translation>请为没有标签的词条选择标签。若要推测，请先标注一些文本。</translation>
</message>
<message>
<location filename="../../gui/labels/dictionary_import.py" />
<source>Labels guessed: {count:,}. You can change them afterwards.</source>
<translation>已推测 {count:,} 个标签，之后可以修改。</translation>
</message>
<message>
<location filename="../../gui/labels/dictionary_import.py" />
<source>Importing the dictionary</source>
<translation>正在导入词典</translation>
</message>
<message>
<location filename="../../gui/labels/dictionary_labelling.py" />
<source>Label from dictionaries</source>
<translation>用词典标注</translation>
</message>
<message>
<location filename="../../gui/labels/dictionary_labelling.py" />
<source>Label the corpus</source>
<translation>标注全部文本</translation>
</message>
<message>
<location filename="../../gui/labels/dictionary_labelling.py" />
<source>Dictionaries…</source>
<translation>词典…</translation>
</message>
<message>
<location filename="../../gui/labels/dictionary_labelling.py" />
<source>Sentence to audit</source>
<translation>待抽检的句子</translation>
</message>
<message>
<location filename="../../gui/labels/dictionary_labelling.py" />
<source>Right</source>
<translation>正确</translation>
</message>
<message>
<location filename="../../gui/labels/dictionary_labelling.py" />
<source>Wrong</source>
<translation>有误</translation>
</message>
<message>
<location filename="../../gui/labels/dictionary_labelling.py" />
<source>Wrong, let me correct it</source>
<translation>有误，我来修正</translation>
</message>
<message>
<location filename="../../gui/labels/dictionary_labelling.py" />
<source>Undo</source>
<translation>撤销</translation>
</message>
<message>
<location filename="../../gui/labels/dictionary_labelling.py" />
<source>Retrain</source>
<translation>重新训练</translation>
</message>
<message>
<location filename="../../gui/labels/dictionary_labelling.py" />
<source>1. Label</source>
<translation>1. 标注</translation>
</message>
<message>
<location filename="../../gui/labels/dictionary_labelling.py" />
<source>Terms are marked, as unchecked, in the sentences that you have not worked on.</source>
<translation>在你尚未处理的句子中标出词条，并记为未核对。</translation>
</message>
<message>
<location filename="../../gui/labels/dictionary_labelling.py" />
<source>2. Audit a random sample</source>
<translation>2. 随机抽检</translation>
</message>
<message>
<location filename="../../gui/labels/dictionary_labelling.py" />
<source>Is every mark right, and is no entity of the dictionaries' labels missed?</source>
<translation>每处标注是否都正确？词典所含标签的实体是否没有遗漏？</translation>
</message>
<message>
<location filename="../../gui/labels/dictionary_labelling.py" />
<source>3. Train</source>
<translation>3. 训练</translation>
</message>
<message>
<location filename="../../gui/labels/dictionary_labelling.py" />
<source>The model learns these sentences beside your own, except those you found wrong.</source>
<translation>模型会同时学习这些句子和你自己标注的句子，你判为有误的除外。</translation>
</message>
<message>
<location filename="../../gui/labels/dictionary_labelling.py" />
<source>Label again</source>
<translation>重新标注</translation>
</message>
<message>
<location filename="../../gui/labels/dictionary_labelling.py" />
<source>{labelled:,} sentences were labelled. {unmarked:,} of them have no term, and show what is not an entity.</source>
<translation>已标注 {labelled:,} 个句子，其中 {unmarked:,} 句不含词条，用于让模型了解什么不是实体。</translation>
</message>
<message>
<location filename="../../gui/labels/dictionary_labelling.py" />
<source>No dictionary is in use. Add one first.</source>
<translation>没有启用的词典，请先添加。</translation>
</message>
<message>
<location filename="../../gui/labels/dictionary_labelling.py" />
<source>None of the terms occurs in a sentence that you have not worked on.</source>
<translation>你尚未处理的句子中没有出现任何词条。</translation>
</message>
<message>
<location filename="../../gui/labels/dictionary_labelling.py" />
<source>{count:,} terms are in use.</source>
<translation>已启用 {count:,} 个词条。</translation>
</message>
<message>
<location filename="../../gui/labels/dictionary_labelling.py" />
<source>Removing automatic labels</source>
<translation>正在移除自动标注</translation>
</message>
<message>
<location filename="../../gui/labels/dictionary_labelling.py" />
<source>Each answer narrows the estimate of the labels' accuracy. A hundred is plenty.</source>
<translation>每回答一句，对标注准确率的估计就更精确一些。一百句就足够了。</translation>
</message>
<message>
<location filename="../../gui/labels/dictionary_labelling.py" />
<source>Label accuracy {value:.0%} (95% interval: {low:.0%} to {high:.0%}). {right} of {audited} sentences were right.</source>
<translation>标注准确率 {value:.0%}（95% 置信区间：{low:.0%} 至 {high:.0%}）。抽检 {audited} 句，正确 {right} 句。</translation>
</message>
<message>
<location filename="../../gui/labels/editor.py" />
<source>Edit label</source>
<translation>编辑标签</translation>
</message>
<message>
<location filename="../../gui/labels/editor.py" />
<source>New label</source>
<translation>新建标签</translation>
</message>
<message>
<location filename="../../gui/labels/editor.py" />
<source>What counts and what does not, with an example of each. Shown over the label.</source>
<translation>写明哪些应标、哪些不标，并各举一例。鼠标悬停在标签上时显示。</translation>
</message>
<message>
<location filename="../../gui/labels/editor.py" />
<source>Add examples from my spans</source>
<translation>从我的标注中添加示例</translation>
</message>
<message>
<location filename="../../gui/labels/editor.py" />
<source>Colour</source>
<translation>颜色</translation>
</message>
<message>
<location filename="../../gui/labels/editor.py" />
<source>Key</source>
<translation>快捷键</translation>
</message>
<message>
<location filename="../../gui/labels/editor.py" />
<source>Guideline</source>
<translation>标注规范</translation>
</message>
<message>
<location filename="../../gui/labels/editor.py" />
<source>No key</source>
<translation>无</translation>
</message>
<message>
<location filename="../../gui/labels/editor.py" />
<source>{key}  (take it from {name})</source>
<translation>{key}（现用于 {name}，将改给此标签）</translation>
</message>
<message>
<location filename="../../gui/labels/editor.py" />
<source>Other…</source>
<translation>其他…</translation>
</message>
<message>
<location filename="../../gui/labels/editor.py" />
<source>Colour {number}</source>
<translation>颜色 {number}</translation>
</message>
<message>
<location filename="../../gui/labels/editor.py" />
<source>Yes: {examples}</source>
<translation>应标：{examples}</translation>
</message>
<message>
<location filename="../../gui/labels/editor.py" />
<source>Spans that get the new name: {count:,}</source>
<translation>将有 {count:,} 处标注改用新名称</translation>
</message>
<message>
<location filename="../../gui/labels/late.py" />
<source>They were done without this label. Until you answer, training takes it as unknown in them.</source>
<translation>完成这些句子时还没有考虑此标签。在你确认之前，训练时会把它在这些句子中视为未知。</translation>
</message>
<message>
<location filename="../../gui/labels/late.py" />
<source>Recheck them</source>
<translation>去复查</translation>
</message>
<message>
<location filename="../../gui/labels/late.py" />
<source>None was missed</source>
<translation>没有漏标</translation>
</message>
<message>
<location filename="../../gui/labels/late.py" />
<source>Done sentences not checked for {name}: {count:,}</source>
<translation>有 {count:,} 个已完成的句子尚未针对“{name}”复查</translation>
</message>
<message>
<location filename="../../gui/labels/manager.py" />
<source>Spans</source>
<translation>标注数</translation>
</message>
<message>
<location filename="../../gui/labels/manager.py" />
<source>From a template</source>
<translation>从模板添加</translation>
</message>
<message>
<location filename="../../gui/labels/manager.py" />
<source>Edit…</source>
<translation>编辑…</translation>
</message>
<message>
<location filename="../../gui/labels/manager.py" />
<source>Merge…</source>
<translation>合并…</translation>
</message>
<message>
<location filename="../../gui/labels/manager.py" />
<source>Delete…</source>
<translation>删除…</translation>
</message>
<message>
<location filename="../../gui/labels/panel.py" />
<source>Add a label for each kind of thing that you want to find.</source>
<translation>想找出哪几类内容，就为每一类添加一个标签。</translation>
</message>
<message>
<location filename="../../gui/labels/patterns.py" />
<source>A date</source>
<translation>日期</translation>
</message>
<message>
<location filename="../../gui/labels/patterns.py" />
<source>An amount of money</source>
<translation>金额</translation>
</message>
<message>
<location filename="../../gui/labels/patterns.py" />
<source>A percentage</source>
<translation>百分比</translation>
</message>
<message>
<location filename="../../gui/labels/patterns.py" />
<source>A model number</source>
<translation>型号</translation>
</message>
<message>
<location filename="../../gui/labels/patterns.py" />
<source>A title in book marks</source>
<translation>书名号中的名称</translation>
</message>
<message>
<location filename="../../gui/labels/patterns.py" />
<source>Patterns</source>
<translation>规则</translation>
</message>
<message>
<location filename="../../gui/labels/patterns.py" />
<source>Pattern</source>
<translation>规则</translation>
</message>
<message>
<location filename="../../gui/labels/patterns.py" />
<source>A regular expression</source>
<translation>正则表达式</translation>
</message>
<message>
<location filename="../../gui/labels/patterns.py" />
<source>Examples</source>
<translation>示例</translation>
</message>
<message>
<location filename="../../gui/labels/patterns.py" />
<source>Matches</source>
<translation>匹配结果</translation>
</message>
<message>
<location filename="../../gui/labels/patterns.py" />
<source>{name} (not used: too slow)</source>
<translation>{name}（过慢，已停用）</translation>
</message>
<message>
<location filename="../../gui/labels/patterns.py" />
<source>Add a label first. A pattern suggests one wherever it matches.</source>
<translation>请先添加标签。规则会在每个匹配之处建议该标签。</translation>
</message>
<message>
<location filename="../../gui/labels/patterns.py" />
<source>Type a pattern or pick an example to see what it finds in your text.</source>
<translation>输入正则表达式或选择一个示例，看看它能在你的文本中找到什么。</translation>
</message>
<message>
<location filename="../../gui/labels/patterns.py" />
<source>Matches: {count:,}. Sentences tried: {tried:,}.</source>
<translation>试用于 {tried:,} 个句子，匹配 {count:,} 处。</translation>
</message>
<message>
<location filename="../../gui/labels/removing.py" />
<source>Delete the label {name} with everything that has it?</source>
<translation>删除标签 {name} 及所有使用它的内容？</translation>
</message>
<message>
<location filename="../../gui/labels/removing.py" />
<source>Delete</source>
<translation>删除</translation>
</message>
<message>
<location filename="../../gui/labels/removing.py" />
<source>Merge labels</source>
<translation>合并标签</translation>
</message>
<message>
<location filename="../../gui/labels/removing.py" />
<source>Merge into</source>
<translation>并入</translation>
</message>
<message>
<location filename="../../gui/labels/removing.py" />
<source>Everything that has the label {name} gets another.</source>
<translation>所有使用标签 {name} 的内容都将改用另一个标签。</translation>
</message>
<message>
<location filename="../../gui/labels/removing.py" />
<source>Merge</source>
<translation>合并</translation>
</message>
<message>
<location filename="../../gui/labels/removing.py" />
<source>Spans: {count:,}</source>
<translation>标注：{count:,} 处</translation>
</message>
<message>
<location filename="../../gui/labels/removing.py" />
<source>Dictionary terms and patterns: {count:,}</source>
<translation>词条和规则：{count:,} 条</translation>
</message>
<message>
<location filename="../../gui/labels/removing.py" />
<source>You can undo this.</source>
<translation>此操作可以撤销。</translation>
</message>
<message>
<location filename="../../gui/labels/rules.py" />
<source>Dictionaries and patterns</source>
<translation>词典与规则</translation>
</message>
<message>
<location filename="../../gui/labels/terms.py" />
<source>Term</source>
<translation>词条</translation>
</message>
<message>
<location filename="../../gui/labels/undoing.py" />
<source>Redo</source>
<translation>重做</translation>
</message>
<message>
<location filename="../../gui/models/commands.py" />
<source>Choose and compare models…</source>
<translation>选择和比较模型…</translation>
</message>
<message>
<location filename="../../gui/models/commands.py" />
<source>Label from dictionaries…</source>
<translation>用词典标注…</translation>
</message>
<message>
<location filename="../../gui/models/compare.py" />
<source>Taggers</source>
<translation>识别模型</translation>
</message>
<message>
<location filename="../../gui/models/compare.py" />
<source>Classifiers</source>
<translation>分类器</translation>
</message>
<message>
<location filename="../../gui/models/compare.py" />
<source>Compare models</source>
<translation>比较模型</translation>
</message>
<message>
<location filename="../../gui/models/compare.py" />
<source>Models to compare</source>
<translation>参与比较的模型</translation>
</message>
<message>
<location filename="../../gui/models/compare.py" />
<source>What is a fold?</source>
<translation>什么是交叉验证？</translation>
</message>
<message>
<location filename="../../gui/models/compare.py" />
<source>Accuracy</source>
<translation>准确率</translation>
</message>
<message>
<location filename="../../gui/models/compare.py" />
<source>Training, seconds</source>
<translation>训练用时（秒）</translation>
</message>
<message>
<location filename="../../gui/models/compare.py" />
<source>Mentions a second</source>
<translation>每秒提及数</translation>
</message>
<message>
<location filename="../../gui/models/compare.py" />
<source>F1</source>
<translation>F1</translation>
</message>
<message>
<location filename="../../gui/models/compare.py" />
<source>Characters a second</source>
<translation>每秒字符数</translation>
</message>
<message>
<location filename="../../gui/models/compare.py" />
<source>In use</source>
<translation>使用中</translation>
</message>
<message>
<location filename="../../gui/models/compare.py" />
<source>Use</source>
<translation>使用</translation>
</message>
<message>
<location filename="../../gui/models/compare.py" />
<source>Use {name}</source>
<translation>使用 {name}</translation>
</message>
<message>
<location filename="../../gui/models/compare.py" />
<source>A classifier proposes the label for text that you select.</source>
<translation>分类器会为你选中的文本推荐标签。</translation>
</message>
<message>
<location filename="../../gui/models/compare.py" />
<source>Scored on {count:,} mentions whose strings it had not seen.</source>
<translation>在 {count:,} 个未见过其文字的提及上评估。</translation>
</message>
<message>
<location filename="../../gui/models/compare.py" />
<source>A tagger finds entities. Using another one retrains the model.</source>
<translation>识别模型负责找出实体。换用其他模型会重新训练。</translation>
</message>
<message>
<location filename="../../gui/models/compare.py" />
<source>Scored on {count:,} sentences of unseen documents.</source>
<translation>在未见过的文档中的 {count:,} 个句子上评分。</translation>
</message>
<message>
<location filename="../../gui/models/compare.py" />
<source>Tick those to compare on the same folds of your labels.</source>
<translation>勾选要比较的模型，它们将使用相同的交叉验证划分。</translation>
</message>
<message>
<location filename="../../gui/models/compare.py" />
<source>A difference smaller than the ± may be chance.</source>
<translation>小于 ± 范围的差异可能出于偶然。</translation>
</message>
<message>
<location filename="../../gui/models/compare.py" />
<source>Stop</source>
<translation>停止</translation>
</message>
<message>
<location filename="../../gui/models/compare.py" />
<source>Comparing models</source>
<translation>正在比较模型</translation>
</message>
<message>
<location filename="../../gui/models/compare.py" />
<source>Choose and compare models</source>
<translation>选择和比较模型</translation>
</message>
<message>
<location filename="../../gui/models/comparison_bars.py" />
<source>Score</source>
<translation>得分</translation>
</message>
<message>
<location filename="../../gui/models/comparison_bars.py" />
<source>Training time</source>
<translation>训练用时</translation>
</message>
<message>
<location filename="../../gui/models/comparison_bars.py" />
<source>Speed</source>
<translation>速度</translation>
</message>
<message>
<location filename="../../gui/models/confusion.py" />
<source>Confusion matrix</source>
<translation>混淆矩阵</translation>
</message>
<message>
<location filename="../../gui/models/confusion.py" />
<source>Unmarked</source>
<translation>未标注</translation>
</message>
<message>
<location filename="../../gui/models/confusion.py" />
<source>Edge</source>
<translation>边界不符</translation>
</message>
<message>
<location filename="../../gui/models/confusion.py" />
<source>Missed</source>
<translation>漏识别</translation>
</message>
<message>
<location filename="../../gui/models/confusion.py" />
<source>Filled: your spans. Outlined: where the model differs.</source>
<translation>实底：你的标注。线框：模型与你不一致之处。</translation>
</message>
<message>
<location filename="../../gui/models/confusion.py" />
<source>{own}, found with another edge</source>
<translation>{own}：已识别，但边界不符</translation>
</message>
<message>
<location filename="../../gui/models/confusion.py" />
<source>Unmarked text, taken for {predicted}</source>
<translation>未标注的文本：误识别为 {predicted}</translation>
</message>
<message>
<location filename="../../gui/models/confusion.py" />
<source>{own}, missed</source>
<translation>{own}：漏识别</translation>
</message>
<message>
<location filename="../../gui/models/confusion.py" />
<source>{own}, found exactly</source>
<translation>{own}：完全正确</translation>
</message>
<message>
<location filename="../../gui/models/confusion.py" />
<source>{own}, taken for {predicted}</source>
<translation>{own}：误识别为 {predicted}</translation>
</message>
<message>
<location filename="../../gui/models/curve.py" />
<source>Draw the curve</source>
<translation>绘制曲线</translation>
</message>
<message>
<location filename="../../gui/models/curve.py" />
<source>Learning curve</source>
<translation>学习曲线</translation>
</message>
<message>
<location filename="../../gui/models/curve.py" />
<source>Does more labelling still pay? Train on growing shares of your labels to see.</source>
<translation>继续标注还值得吗？用逐步增多的标注分别训练，便可看出。</translation>
</message>
<message>
<location filename="../../gui/models/curve.py" />
<source>Labelled sentences</source>
<translation>已标注句子</translation>
</message>
<message>
<location filename="../../gui/models/curve.py" />
<source>More labelling still pays.</source>
<translation>继续标注仍有收益。</translation>
</message>
<message>
<location filename="../../gui/models/curve.py" />
<source>The curve has levelled off. Fixing likely mistakes may help more.</source>
<translation>曲线已趋平缓，修正疑似错误可能更有帮助。</translation>
</message>
<message>
<location filename="../../gui/models/curve.py" />
<source>It is too early to tell.</source>
<translation>现在还无法判断。</translation>
</message>
<message>
<location filename="../../gui/models/curve.py" />
<source>{advice} Going from {half} to {whole} sentences changed F1 by {gain:+.0f} ±{margin:.0f}.</source>
<translation>{advice}从 {half} 句增加到 {whole} 句，F1 变化了 {gain:+.0f} ±{margin:.0f}。</translation>
</message>
<message>
<location filename="../../gui/models/descriptions.py" />
<source>The default: a window CNN beside each character</source>
<translation>默认：为每个字附加窗口 CNN 特征</translation>
</message>
<message>
<location filename="../../gui/models/descriptions.py" />
<source>Wide character vectors through a CNN</source>
<translation>高维字向量经 CNN 提取特征</translation>
</message>
<message>
<location filename="../../gui/models/descriptions.py" />
<source>Multi-head attention over characters</source>
<translation>基于字的多头注意力</translation>
</message>
<message>
<location filename="../../gui/models/descriptions.py" />
<source>Attention over words and parts of speech</source>
<translation>基于词和词性的注意力</translation>
</message>
<message>
<location filename="../../gui/models/descriptions.py" />
<source>Baseline without a CNN</source>
<translation>基线：不含 CNN</translation>
</message>
<message>
<location filename="../../gui/models/descriptions.py" />
<source>Baseline without a CRF</source>
<translation>基线：不含 CRF</translation>
</message>
<message>
<location filename="../../gui/models/descriptions.py" />
<source>Baseline that reads both ways</source>
<translation>基线：双向读取</translation>
</message>
<message>
<location filename="../../gui/models/descriptions.py" />
<source>Baseline that reads forwards only</source>
<translation>基线：仅正向读取</translation>
</message>
<message>
<location filename="../../gui/models/descriptions.py" />
<source>CRFsuite, with no neural network</source>
<translation>CRFsuite，不使用神经网络</translation>
</message>
<message>
<location filename="../../gui/models/descriptions.py" />
<source>Hidden Markov model</source>
<translation>隐马尔可夫模型</translation>
</message>
<message>
<location filename="../../gui/models/descriptions.py" />
<source>The default: the mention and its sentence</source>
<translation>默认：结合提及与所在句子</translation>
</message>
<message>
<location filename="../../gui/models/descriptions.py" />
<source>Deep Belief Net on the mention's characters</source>
<translation>基于提及用字的深度信念网络</translation>
</message>
<message>
<location filename="../../gui/models/descriptions.py" />
<source>Linear SVM on the mention's characters</source>
<translation>基于提及用字的线性 SVM</translation>
</message>
<message>
<location filename="../../gui/models/descriptions.py" />
<source>The Deep Belief Net's layers, not pretrained</source>
<translation>与深度信念网络结构相同，但不做预训练</translation>
</message>
<message>
<location filename="../../gui/models/encoder_dialog.py" />
<source>Pretrained encoder</source>
<translation>预训练编码器</translation>
</message>
<message>
<location filename="../../gui/models/encoder_dialog.py" />
<source>Encoder</source>
<translation>编码器</translation>
</message>
<message>
<location filename="../../gui/models/encoder_dialog.py" />
<source>Hub or mirror</source>
<translation>下载源或镜像</translation>
</message>
<message>
<location filename="../../gui/models/encoder_dialog.py" />
<source>In mainland China, choose hf-mirror.com. Or type your own mirror's address.</source>
<translation>在中国大陆请选择 hf-mirror.com，也可以填写你自己的镜像地址。</translation>
</message>
<message>
<location filename="../../gui/models/encoder_dialog.py" />
<source>Keep the encoder I have</source>
<translation>沿用现有编码器</translation>
</message>
<message>
<location filename="../../gui/models/encoder_dialog.py" />
<source>Use the basic model</source>
<translation>使用基础模型</translation>
</message>
<message>
<location filename="../../gui/models/encoder_dialog.py" />
<source>Install from a folder…</source>
<translation>从文件夹安装…</translation>
</message>
<message>
<location filename="../../gui/models/encoder_dialog.py" />
<source>With a pretrained encoder the model makes far fewer mistakes on little data. It is downloaded once and runs on this machine: none of your text is sent anywhere.</source>
<translation>使用预训练编码器后，即使数据很少，模型的错误也会少得多。编码器只需下载一次，在本机运行，你的文本不会发送到任何地方。</translation>
</message>
<message>
<location filename="../../gui/models/encoder_dialog.py" />
<source>This encoder suits the languages of your text better than the one you have. It is downloaded once and runs on this machine: none of your text is sent anywhere.</source>
<translation>这个编码器比现有的更适合你的文本所用的语言。只需下载一次，在本机运行，你的文本不会发送到任何地方。</translation>
</message>
<message>
<location filename="../../gui/models/encoder_dialog.py" />
<source>What is an encoder?</source>
<translation>什么是编码器？</translation>
</message>
<message>
<location filename="../../gui/models/encoder_dialog.py" />
<source>Get the better model</source>
<translation>获取更好的模型</translation>
</message>
<message>
<location filename="../../gui/models/encoder_dialog.py" />
<source>Download ({size} MB)</source>
<translation>下载（{size} MB）</translation>
</message>
<message>
<location filename="../../gui/models/encoder_dialog.py" />
<source>Check its size</source>
<translation>查询大小</translation>
</message>
<message>
<location filename="../../gui/models/encoder_dialog.py" />
<source>Downloading</source>
<translation>正在下载</translation>
</message>
<message>
<location filename="../../gui/models/encoder_dialog.py" />
<source>Connecting…</source>
<translation>正在连接…</translation>
</message>
<message>
<location filename="../../gui/models/encoder_dialog.py" />
<source>The encoder's folder</source>
<translation>编码器所在的文件夹</translation>
</message>
<message>
<location filename="../../gui/models/headline.py" />
<source>Run {run} was worse and is not in use</source>
<translation>第 {run} 次训练效果较差，未启用</translation>
</message>
<message>
<location filename="../../gui/models/headline.py" />
<source>{labels}: mark in {count} more sentence(s)</source>
<translation>{labels}：还需标注 {count} 句</translation>
</message>
<message>
<location filename="../../gui/models/headline.py" />
<source>F1 {f1} · not for {labels}</source>
<translation>F1 {f1} · 不含 {labels}</translation>
</message>
<message>
<location filename="../../gui/models/headline.py" />
<source>Finds {found} · F1 {f1}</source>
<translation>能找出{found} · F1 {f1}</translation>
</message>
<message>
<location filename="../../gui/models/headline.py" />
<source>Click to see what to do next.</source>
<translation>点击可查看下一步该做什么。</translation>
</message>
<message>
<location filename="../../gui/models/headline.py" />
<source>Too few documents to score</source>
<translation>文档太少，无法评分</translation>
</message>
<message>
<location filename="../../gui/models/headline.py" />
<source>Scoring…</source>
<translation>正在评估…</translation>
</message>
<message>
<location filename="../../gui/models/headline.py" />
<source>Not scored</source>
<translation>未评估</translation>
</message>
<message>
<location filename="../../gui/models/headline.py" />
<source>This run has not been scored yet.</source>
<translation>此次训练尚未评估。</translation>
</message>
<message>
<location filename="../../gui/models/page.py" />
<source>Precision</source>
<translation>精确率</translation>
</message>
<message>
<location filename="../../gui/models/page.py" />
<source>Recall</source>
<translation>召回率</translation>
</message>
<message>
<location filename="../../gui/models/page.py" />
<source>Run</source>
<translation>序号</translation>
</message>
<message>
<location filename="../../gui/models/page.py" />
<source>Trained</source>
<translation>训练时间</translation>
</message>
<message>
<location filename="../../gui/models/page.py" />
<source>Recipe</source>
<translation>模型方案</translation>
</message>
<message>
<location filename="../../gui/models/page.py" />
<source>Runs</source>
<translation>训练记录</translation>
</message>
<message>
<location filename="../../gui/models/page.py" />
<source>Relation F1</source>
<translation>关系 F1</translation>
</message>
<message>
<location filename="../../gui/models/page.py" />
<source>Scores by label</source>
<translation>各标签得分</translation>
</message>
<message>
<location filename="../../gui/models/page.py" />
<source>Use this model</source>
<translation>使用此模型</translation>
</message>
<message>
<location filename="../../gui/models/page.py" />
<source>Pin</source>
<translation>固定</translation>
</message>
<message>
<location filename="../../gui/models/page.py" />
<source>Only the last few models are kept, and those that you pin.</source>
<translation>只保留最近几个模型和你固定的模型。</translation>
</message>
<message>
<location filename="../../gui/models/page.py" />
<source>Score again</source>
<translation>重新评估</translation>
</message>
<message>
<location filename="../../gui/models/page.py" />
<source>Terms explained</source>
<translation>术语解释</translation>
</message>
<message>
<location filename="../../gui/models/page.py" />
<source>Label some sentences and retrain. Each run and its scores will be listed here.</source>
<translation>标注一些句子并重新训练后，每次训练及其得分都会列在这里。</translation>
</message>
<message>
<location filename="../../gui/models/page.py" />
<source>No model yet</source>
<translation>还没有模型</translation>
</message>
<message>
<location filename="../../gui/models/page.py" />
<source>encoder</source>
<translation>编码器</translation>
</message>
<message>
<location filename="../../gui/models/page.py" />
<source>self-trained</source>
<translation>自训练</translation>
</message>
<message>
<location filename="../../gui/models/page.py" />
<source>{sentences} yours, {borrowed} borrowed, {unlabelled} unlabelled</source>
<translation>自有 {sentences}，借用 {borrowed}，未标注 {unlabelled}</translation>
</message>
<message>
<location filename="../../gui/models/page.py" />
<source>{f1} · cross-validated</source>
<translation>{f1} · 交叉验证</translation>
</message>
<message>
<location filename="../../gui/models/page.py" />
<source>{train_seconds:.0f} s</source>
<translation>{train_seconds:.0f} 秒</translation>
</message>
<message>
<location filename="../../gui/models/page.py" />
<source>{loss:.0f} below run {other}</source>
<translation>比第 {other} 次低 {loss:.0f} 分</translation>
</message>
<message>
<location filename="../../gui/models/page.py" />
<source>Pinned</source>
<translation>已固定</translation>
</message>
<message>
<location filename="../../gui/models/page.py" />
<source>Not kept</source>
<translation>未保留</translation>
</message>
<message>
<location filename="../../gui/models/page.py" />
<source>Rows are your labels and columns the model's. Click a cell for its sentences.</source>
<translation>行是你的标签，列是模型给出的标签。点击单元格可查看对应句子。</translation>
</message>
<message>
<location filename="../../gui/models/page.py" />
<source>It is shown for scored runs whose model is kept.</source>
<translation>仅对已评估且保留了模型的训练显示。</translation>
</message>
<message>
<location filename="../../gui/models/page.py" />
<source>All relations</source>
<translation>全部关系</translation>
</message>
<message>
<location filename="../../gui/models/page.py" />
<source>Relations are scored between your own spans.</source>
<translation>关系的得分以你自己的标注为两端计算。</translation>
</message>
<message>
<location filename="../../gui/models/page.py" />
<source>Count</source>
<translation>数量</translation>
</message>
<message>
<location filename="../../gui/models/page.py" />
<source>Unpin</source>
<translation>取消固定</translation>
</message>
<message>
<location filename="../../gui/models/page.py" />
<source>Run {run} is now in use.</source>
<translation>现已使用第 {run} 次训练的模型。</translation>
</message>
<message>
<location filename="../../gui/models/retrain_bar.py" />
<source>Basic model · get a better one</source>
<translation>基础模型 · 获取更好的模型</translation>
</message>
<message>
<location filename="../../gui/models/retrain_bar.py" />
<source>A pretrained encoder makes far fewer mistakes on little data.</source>
<translation>数据较少时，预训练编码器能大幅减少错误。</translation>
</message>
<message>
<location filename="../../gui/models/retrain_bar.py" />
<source>Tag all documents</source>
<translation>识别全部文档</translation>
</message>
<message>
<location filename="../../gui/models/retrain_bar.py" />
<source>Search for the best K</source>
<translation>搜索最佳 K 值</translation>
</message>
<message>
<location filename="../../gui/models/retrain_bar.py" />
<source>Encoder…</source>
<translation>编码器…</translation>
</message>
<message>
<location filename="../../gui/models/retrain_bar.py" />
<source>Export the model…</source>
<translation>导出模型…</translation>
</message>
<message>
<location filename="../../gui/models/retrain_bar.py" />
<source>Getting ready</source>
<translation>正在准备</translation>
</message>
<message>
<location filename="../../gui/models/retrain_bar.py" />
<source>Improving the model</source>
<translation>正在改进模型</translation>
</message>
<message>
<location filename="../../gui/models/retrain_bar.py" />
<source>Training</source>
<translation>正在训练</translation>
</message>
<message>
<location filename="../../gui/models/retrain_bar.py" />
<source>Searching for the best K</source>
<translation>正在搜索最佳 K 值</translation>
</message>
<message>
<location filename="../../gui/models/retrain_bar.py" />
<source>Model alone</source>
<translation>仅模型</translation>
</message>
<message>
<location filename="../../gui/models/retrain_bar.py" />
<source>Model with its encoder</source>
<translation>模型及其编码器</translation>
</message>
<message>
<location filename="../../gui/models/retrain_bar.py" />
<source>Export the model</source>
<translation>导出模型</translation>
</message>
<message>
<location filename="../../gui/models/retrain_bar.py" />
<source>Wrote {path}</source>
<translation>已写入 {path}</translation>
</message>
<message>
<location filename="../../gui/models/retrain_bar.py" />
<source>Start training</source>
<translation>开始训练</translation>
</message>
<message>
<location filename="../../gui/models/summary.py" />
<source>What is F1?</source>
<translation>F1 是什么？</translation>
</message>
<message>
<location filename="../../gui/models/summary.py" />
<source>Label next</source>
<translation>优先标注</translation>
</message>
<message>
<location filename="../../gui/models/summary.py" />
<source>Next, retrain: you have labelled much more since.</source>
<translation>下一步：重新训练。上次训练之后，你又标注了不少句子。</translation>
</message>
<message>
<location filename="../../gui/models/summary.py" />
<source>Next, get the pretrained encoder: it makes far fewer mistakes on little data.</source>
<translation>下一步：获取预训练编码器，数据较少时它能大幅减少错误。</translation>
</message>
<message>
<location filename="../../gui/models/summary.py" />
<source>Next, finish sentences in more documents, which makes the score surer.</source>
<translation>下一步：在更多文档中完成一些句子，得分才更可靠。</translation>
</message>
<message>
<location filename="../../gui/models/summary.py" />
<source>Next, label the sentences that teach most, and retrain.</source>
<translation>下一步：标注对模型帮助最大的句子，再重新训练。</translation>
</message>
<message>
<location filename="../../gui/models/summary.py" />
<source>Next, look for slips in your own labels, or export the entities.</source>
<translation>下一步：查一查自己的标注有没有疏漏，或直接导出实体。</translation>
</message>
<message>
<location filename="../../gui/models/summary.py" />
<source>Likely mistakes</source>
<translation>疑似错误</translation>
</message>
<message>
<location filename="../../gui/models/summary.py" />
<source>Another {count:,} sentences would add a point of F1 at most.</source>
<translation>再标注 {count:,} 句，F1 估计最多提高 1 分。</translation>
</message>
<message>
<location filename="../../gui/models/summary.py" />
<source>Another {count:,} sentences would add roughly {gain:.0f} points of F1.</source>
<translation>再标注 {count:,} 句，F1 估计能提高 {gain:.0f} 分左右。</translation>
</message>
<message>
<location filename="../../gui/models/wording.py" />
<source>{low} to {high} in 10</source>
<translation> {low}～{high} 成</translation>
</message>
<message>
<location filename="../../gui/models/wording.py" />
<source>under 1 in 10</source>
<translation>不到 1 成</translation>
</message>
<message>
<location filename="../../gui/models/wording.py" />
<source>over 9 in 10</source>
<translation>超过 9 成</translation>
</message>
<message>
<location filename="../../gui/models/wording.py" />
<source>about {count} in 10</source>
<translation>约 {count} 成</translation>
</message>
<message>
<location filename="../../gui/models/wording.py" />
<source>On new documents the model finds nothing yet.</source>
<translation>在新文档上，模型目前还找不出实体。</translation>
</message>
<message>
<location filename="../../gui/models/wording.py" />
<source>On new documents the model finds {found} entities, and is wrong in {wrong} suggestions.</source>
<translation>在新文档上，模型能找出{found}的实体；它给出的建议中，有{wrong}是错的。</translation>
</message>
<message>
<location filename="../../gui/models/wording.py" />
<source>95% interval: {low:.0%} to {high:.0%}</source>
<translation>95% 置信区间：{low:.0%} 至 {high:.0%}</translation>
</message>
<message>
<location filename="../../gui/models/wording.py" />
<source>Measured on {count} randomly drawn audit sentences, by models trained the same way without their {documents} documents.</source>
<translation>在随机抽取的 {count} 个抽检句上测得；所用模型的训练方式相同，但没有见过这些句子所在的 {documents} 篇文档。</translation>
</message>
<message>
<location filename="../../gui/models/wording.py" />
<source>Estimated on {count} of your sentences, by models trained without their {documents} documents. After {audits} audit sentences from Review, the score comes from those.</source>
<translation>在你的 {count} 个句子（{documents} 篇文档）上估计，预测每篇文档的模型都没有见过它。在“审核”页完成 {audits} 个抽检句后，得分将改由抽检句给出。</translation>
</message>
<message>
<location filename="../../gui/relations/details.py" />
<source>New attribute…</source>
<translation>新建属性…</translation>
</message>
<message>
<location filename="../../gui/relations/details.py" />
<source>Select text in the same sentence as the span.</source>
<translation>请在该标注所在的句子里选择文字。</translation>
</message>
<message>
<location filename="../../gui/relations/editing.py" />
<source>Select a span first.</source>
<translation>请先选中一处标注。</translation>
</message>
<message>
<location filename="../../gui/relations/editing.py" />
<source>A relation must stay within one document.</source>
<translation>关系的两端必须在同一篇文档里。</translation>
</message>
<message>
<location filename="../../gui/relations/editing.py" />
<source>Delete a relation</source>
<translation>删除关系</translation>
</message>
<message>
<location filename="../../gui/relations/editing.py" />
<source>Reverse a relation</source>
<translation>调转关系方向</translation>
</message>
<message>
<location filename="../../gui/relations/editing.py" />
<source>Reopen a sentence's relations</source>
<translation>取消句子的关系完成标记</translation>
</message>
<message>
<location filename="../../gui/relations/editing.py" />
<source>Mark relations done</source>
<translation>标记关系已完成</translation>
</message>
<message>
<location filename="../../gui/relations/editing.py" />
<source>Change a relation</source>
<translation>修改关系</translation>
</message>
<message>
<location filename="../../gui/relations/editing.py" />
<source>Draw a relation</source>
<translation>添加关系</translation>
</message>
<message>
<location filename="../../gui/relations/editing.py" />
<source>reversed</source>
<translation>反向</translation>
</message>
<message>
<location filename="../../gui/relations/editing.py" />
<source>New relation type…</source>
<translation>新建关系类型…</translation>
</message>
<message>
<location filename="../../gui/relations/hands.py" />
<source>Relations and attributes</source>
<translation>关系和属性</translation>
</message>
<message>
<location filename="../../gui/relations/hands.py" />
<source>Draw or retype a relation</source>
<translation>添加关系或更改类型</translation>
</message>
<message>
<location filename="../../gui/relations/hands.py" />
<source>Attributes…</source>
<translation>属性…</translation>
</message>
<message>
<location filename="../../gui/relations/hands.py" />
<source>Show the arcs of all sentences</source>
<translation>显示所有句子的连线</translation>
</message>
<message>
<location filename="../../gui/relations/hands.py" />
<source>Reverse the relation</source>
<translation>调转关系方向</translation>
</message>
<message>
<location filename="../../gui/relations/hands.py" />
<source>Next relation</source>
<translation>下一条关系</translation>
</message>
<message>
<location filename="../../gui/relations/hands.py" />
<source>Previous relation</source>
<translation>上一条关系</translation>
</message>
<message>
<location filename="../../gui/relations/hands.py" />
<source>Relations done and next</source>
<translation>关系已完成，下一句</translation>
</message>
<message>
<location filename="../../gui/relations/hands.py" />
<source>Relations done or not done</source>
<translation>切换关系是否完成</translation>
</message>
<message>
<location filename="../../gui/relations/hands.py" />
<source>Add or cut out a fragment</source>
<translation>添加或去掉一个片段</translation>
</message>
<message>
<location filename="../../gui/relations/hands.py" />
<source>Relation types and attributes…</source>
<translation>关系类型和属性…</translation>
</message>
<message>
<location filename="../../gui/relations/hands.py" />
<source>add or cut out the selected text</source>
<translation>添加或去掉所选文字</translation>
</message>
<message>
<location filename="../../gui/relations/hands.py" />
<source>to the other span</source>
<translation>移到另一处标注</translation>
</message>
<message>
<location filename="../../gui/relations/hands.py" />
<source>join</source>
<translation>连接</translation>
</message>
<message>
<location filename="../../gui/relations/hands.py" />
<source>draw a relation</source>
<translation>添加关系</translation>
</message>
<message>
<location filename="../../gui/relations/hands.py" />
<source>retype</source>
<translation>改类型</translation>
</message>
<message>
<location filename="../../gui/relations/hands.py" />
<source>reverse</source>
<translation>调转方向</translation>
</message>
<message>
<location filename="../../gui/relations/hands.py" />
<source>next</source>
<translation>下一条</translation>
</message>
<message>
<location filename="../../gui/relations/panel.py" />
<source>Drag from one span to another, or select one and press K.</source>
<translation>从一处标注拖到另一处，或选中一处后按 K。</translation>
</message>
<message>
<location filename="../../gui/relations/panel.py" />
<source>All are drawn</source>
<translation>关系已标完</translation>
</message>
<message>
<location filename="../../gui/relations/panel.py" />
<source>This sentence lacks no relation (Ctrl+Shift+Enter)</source>
<translation>本句的关系已全部标出（Ctrl+Shift+Enter）</translation>
</message>
<message>
<location filename="../../gui/relations/panel.py" />
<source>Types</source>
<translation>类型</translation>
</message>
<message>
<location filename="../../gui/relations/type_editor.py" />
<source>It has a direction</source>
<translation>有方向</translation>
</message>
<message>
<location filename="../../gui/relations/type_editor.py" />
<source>From these labels</source>
<translation>起点的标签</translation>
</message>
<message>
<location filename="../../gui/relations/type_editor.py" />
<source>To these labels</source>
<translation>终点的标签</translation>
</message>
<message>
<location filename="../../gui/relations/type_editor.py" />
<source>One a line. Without any, it is a flag.</source>
<translation>每行一个。留空则只区分有无。</translation>
</message>
<message>
<location filename="../../gui/relations/type_editor.py" />
<source>Choices</source>
<translation>可选值</translation>
</message>
<message>
<location filename="../../gui/relations/type_editor.py" />
<source>For these labels</source>
<translation>适用的标签</translation>
</message>
<message>
<location filename="../../gui/relations/type_editor.py" />
<source>Where none is ticked, any label will do.</source>
<translation>都不勾选表示不限标签。</translation>
</message>
<message>
<location filename="../../gui/relations/type_manager.py" />
<source>Delete {name} wherever it is used? Undo brings it back.</source>
<translation>删除 {name} 及其所有标注？可以撤销。</translation>
</message>
<message>
<location filename="../../gui/relations/type_manager.py" />
<source>Yes or no</source>
<translation>有或无</translation>
</message>
<message>
<location filename="../../gui/review/bulk.py" />
<source>Accept above a confidence</source>
<translation>按置信度批量接受</translation>
</message>
<message>
<location filename="../../gui/review/bulk.py" />
<source>Least confidence</source>
<translation>最低置信度</translation>
</message>
<message>
<location filename="../../gui/review/bulk.py" />
<source>Gathering suggestions…</source>
<translation>正在汇总建议…</translation>
</message>
<message>
<location filename="../../gui/review/bulk.py" />
<source>The spans stay marked as unchecked and count in no score. Undo takes them back.</source>
<translation>这些标注会记为未核对，不计入任何得分。可以撤销。</translation>
</message>
<message>
<location filename="../../gui/review/bulk.py" />
<source>The model in use has yet to tag {count:,} sentences.</source>
<translation>当前模型还有 {count:,} 个句子未识别。</translation>
</message>
<message>
<location filename="../../gui/review/bulk.py" />
<source>{count:,} of {all:,} suggestions</source>
<translation>{count:,} 条建议（共 {all:,} 条）</translation>
</message>
<message>
<location filename="../../gui/review/bulk.py" />
<source>No suggestion is that sure.</source>
<translation>没有达到此置信度的建议。</translation>
</message>
<message>
<location filename="../../gui/review/bulk.py" />
<source>Expect {value:.0%} of them to be right ({low:.0%} to {high:.0%}), going by sentences of yours that the model had not seen.</source>
<translation>根据你标注过而模型未见过的句子估计，其中约 {value:.0%} 正确（{low:.0%} 至 {high:.0%}）。</translation>
</message>
<message>
<location filename="../../gui/review/bulk.py" />
<source>The model itself expects {value:.0%} to be right. Too few suggestions this sure have been scored to confirm that.</source>
<translation>模型自己估计有 {value:.0%} 正确。达到此置信度且经过评估的建议太少，尚无法证实。</translation>
</message>
<message>
<location filename="../../gui/review/bulk.py" />
<source>Accepted {count:,} suggestions</source>
<translation>已接受 {count:,} 条建议</translation>
</message>
<message>
<location filename="../../gui/review/bulk.py" />
<source>Accepting suggestions</source>
<translation>正在接受建议</translation>
</message>
<message>
<location filename="../../gui/review/groups.py" />
<source>Accept document</source>
<translation>整篇接受</translation>
</message>
<message>
<location filename="../../gui/review/groups.py" />
<source>Reject document</source>
<translation>整篇拒绝</translation>
</message>
<message>
<location filename="../../gui/review/groups.py" />
<source>Accept everywhere</source>
<translation>各处都接受</translation>
</message>
<message>
<location filename="../../gui/review/groups.py" />
<source>Reject everywhere</source>
<translation>各处都拒绝</translation>
</message>
<message>
<location filename="../../gui/review/groups.py" />
<source>Filter</source>
<translation>筛选</translation>
</message>
<message>
<location filename="../../gui/review/groups.py" />
<source>Shift+A. The spans stay marked as unchecked.</source>
<translation>Shift+A。这些标注会记为未核对。</translation>
</message>
<message>
<location filename="../../gui/review/groups.py" />
<source>Shift+X. They are not suggested again.</source>
<translation>Shift+X。以后不再给出这些建议。</translation>
</message>
<message>
<location filename="../../gui/review/groups.py" />
<source>Nothing matches the filter</source>
<translation>没有符合筛选条件的内容</translation>
</message>
<message>
<location filename="../../gui/review/groups.py" />
<source>No suggestions yet</source>
<translation>还没有建议</translation>
</message>
<message>
<location filename="../../gui/review/groups.py" />
<source>Label some sentences and train, or choose “Suggestions from outside” in the Model menu.</source>
<translation>请先标注一些句子再训练，或在“模型”菜单中选择“外部建议”。</translation>
</message>
<message>
<location filename="../../gui/review/groups.py" />
<source>Import more text, or choose “Tag all documents” in the Model menu.</source>
<translation>请导入更多文本，或在“模型”菜单中选择“识别全部文档”。</translation>
</message>
<message>
<location filename="../../gui/review/groups.py" />
<source>No suggestions are waiting</source>
<translation>没有待处理的建议</translation>
</message>
<message>
<location filename="../../gui/review/groups.py" />
<source>{count:,} open</source>
<translation>待处理 {count:,} 条</translation>
</message>
<message>
<location filename="../../gui/review/groups.py" />
<source>{count:,} open · {sure:.0%} sure</source>
<translation>待处理 {count:,} 条 · 置信度 {sure:.0%}</translation>
</message>
<message>
<location filename="../../gui/review/mistakes.py" />
<source>Look again</source>
<translation>重新查找</translation>
</message>
<message>
<location filename="../../gui/review/mistakes.py" />
<source>Fix (F)</source>
<translation>修正（F）</translation>
</message>
<message>
<location filename="../../gui/review/mistakes.py" />
<source>Keep as is (K)</source>
<translation>保持原样（K）</translation>
</message>
<message>
<location filename="../../gui/review/mistakes.py" />
<source>For comparison</source>
<translation>对照</translation>
</message>
<message>
<location filename="../../gui/review/mistakes.py" />
<source>Each sentence is read by a model that has not seen it. You need not wait.</source>
<translation>每个句子都由没见过它的模型来读。你不必等待。</translation>
</message>
<message>
<location filename="../../gui/review/mistakes.py" />
<source>Not checked yet</source>
<translation>尚未检查</translation>
</message>
<message>
<location filename="../../gui/review/mistakes.py" />
<source>Label some sentences, then press “Look again”.</source>
<translation>请先标注一些句子，再点击“重新查找”。</translation>
</message>
<message>
<location filename="../../gui/review/mistakes.py" />
<source>No likely mistakes are left</source>
<translation>没有疑似错误了</translation>
</message>
<message>
<location filename="../../gui/review/mistakes.py" />
<source>Add “{text}” as {label}</source>
<translation>将“{text}”标为 {label}</translation>
</message>
<message>
<location filename="../../gui/review/mistakes.py" />
<source>Remove “{text}” ({label})</source>
<translation>删除标注“{text}”（{label}）</translation>
</message>
<message>
<location filename="../../gui/review/page.py" />
<source>By document</source>
<translation>按文档</translation>
</message>
<message>
<location filename="../../gui/review/page.py" />
<source>By entity</source>
<translation>按实体</translation>
</message>
<message>
<location filename="../../gui/review/page.py" />
<source>Unchecked</source>
<translation>未核对</translation>
</message>
<message>
<location filename="../../gui/review/page.py" />
<source>Accept above a confidence…</source>
<translation>按置信度批量接受…</translation>
</message>
<message>
<location filename="../../gui/review/page.py" />
<source>Accept the document or entity</source>
<translation>接受该文档或实体的全部建议</translation>
</message>
<message>
<location filename="../../gui/review/page.py" />
<source>Reject the document or entity</source>
<translation>拒绝该文档或实体的全部建议</translation>
</message>
<message>
<location filename="../../gui/review/page.py" />
<source>Fix the mistake</source>
<translation>修正错误</translation>
</message>
<message>
<location filename="../../gui/review/page.py" />
<source>Keep the label as it is</source>
<translation>保留原标注</translation>
</message>
<message>
<location filename="../../gui/review/page.py" />
<source>Next in the list</source>
<translation>列表中的下一项</translation>
</message>
<message>
<location filename="../../gui/review/page.py" />
<source>Previous in the list</source>
<translation>列表中的上一项</translation>
</message>
<message>
<location filename="../../gui/review/queue.py" />
<source>Progress of this batch</source>
<translation>本批进度</translation>
</message>
<message>
<location filename="../../gui/review/queue.py" />
<source>Next batch</source>
<translation>下一批</translation>
</message>
<message>
<location filename="../../gui/review/queue.py" />
<source>Retrain automatically</source>
<translation>自动重新训练</translation>
</message>
<message>
<location filename="../../gui/review/queue.py" />
<source>Done sentences between retrains</source>
<translation>每完成多少句重新训练一次</translation>
</message>
<message>
<location filename="../../gui/review/queue.py" />
<source>Some sentences are drawn at random and shown without suggestions. From {count} of these on, they give the model's score.</source>
<translation>部分句子是随机抽取的，不显示建议。满 {count} 句后，模型得分将由它们计算。</translation>
</message>
<message>
<location filename="../../gui/review/queue.py" />
<source>Audit sentence: label it without suggestions</source>
<translation>抽检句：请在没有建议的情况下标注</translation>
</message>
<message>
<location filename="../../gui/review/queue.py" />
<source>Choosing sentences…</source>
<translation>正在挑选句子…</translation>
</message>
<message>
<location filename="../../gui/review/queue.py" />
<source>Every sentence is done</source>
<translation>所有句子均已完成</translation>
</message>
<message>
<location filename="../../gui/review/queue.py" />
<source>Import more text to go on.</source>
<translation>导入更多文本即可继续。</translation>
</message>
<message>
<location filename="../../gui/review/queue.py" />
<source>No text yet</source>
<translation>还没有文本</translation>
</message>
<message>
<location filename="../../gui/review/queue.py" />
<source>Import your documents from the File menu.</source>
<translation>请从“文件”菜单导入文档。</translation>
</message>
<message>
<location filename="../../gui/review/queue.py" />
<source>{done} of {count} in this batch</source>
<translation>本批已完成 {done} / {count}</translation>
</message>
<message>
<location filename="../../gui/review/queue.py" />
<source>Varied sentences that the model is unsure of: most to learn for least reading.</source>
<translation>这些句子各不相同，且模型把握不大：读得最少，学得最多。</translation>
</message>
<message>
<location filename="../../gui/review/queue.py" />
<source>Varied, typical sentences. Label a few dozen, then retrain for suggestions.</source>
<translation>这些句子多样而典型。标注几十句后重新训练，即可获得建议。</translation>
</message>
<message>
<location filename="../../gui/review/queue.py" />
<source>Audit sentences done: {count}</source>
<translation>已完成抽检句：{count}</translation>
</message>
<message>
<location filename="../../gui/review/queue.py" />
<source>Recheck for {label}</source>
<translation>复查 {label}</translation>
</message>
<message>
<location filename="../../gui/review/queue.py" />
<source>These were done before the label existed. Add it, and mark them done again.</source>
<translation>这些句子完成时还没有该标签。请补标后再次标为完成。</translation>
</message>
<message>
<location filename="../../gui/review/queue.py" />
<source>Spans marked “?” count in no score until you mark their sentence done.</source>
<translation>带“?”的标注在所在句子标为完成之前，不计入任何得分。</translation>
</message>
<message>
<location filename="../../gui/review/queue.py" />
<source>Sentences in this list: {count:,}</source>
<translation>此列表共 {count:,} 句</translation>
</message>
<message>
<location filename="../../gui/review/queue.py" />
<source>Nothing is left to check</source>
<translation>没有需要核对的内容了</translation>
</message>
<message>
<location filename="../../gui/safety/commands.py" />
<source>Backed up to {path}</source>
<translation>已备份到 {path}</translation>
</message>
<message>
<location filename="../../gui/safety/commands.py" />
<source>Backing up</source>
<translation>正在备份</translation>
</message>
<message>
<location filename="../../gui/safety/commands.py" />
<source>No problems found.</source>
<translation>未发现问题。</translation>
</message>
<message>
<location filename="../../gui/safety/commands.py" />
<source>Checking the project…</source>
<translation>正在检查项目…</translation>
</message>
<message>
<location filename="../../gui/safety/commands.py" />
<source>Back up now</source>
<translation>立即备份</translation>
</message>
<message>
<location filename="../../gui/safety/commands.py" />
<source>Restore a backup…</source>
<translation>从备份恢复…</translation>
</message>
<message>
<location filename="../../gui/safety/commands.py" />
<source>Check the project</source>
<translation>检查项目</translation>
</message>
<message>
<location filename="../../gui/safety/commands.py" />
<source>Show the log</source>
<translation>显示日志</translation>
</message>
<message>
<location filename="../../gui/safety/purging.py" />
<source>Wait for the task in the status bar to end, or cancel it, first.</source>
<translation>请先等待状态栏中的任务结束，或将其取消。</translation>
</message>
<message>
<location filename="../../gui/safety/purging.py" />
<source>Delete permanently</source>
<translation>永久删除</translation>
</message>
<message>
<location filename="../../gui/safety/purging.py" />
<source>Delete {count:,} documents permanently?</source>
<translation>永久删除 {count:,} 篇文档？</translation>
</message>
<message>
<location filename="../../gui/safety/purging.py" />
<source>Delete this document permanently?</source>
<translation>永久删除此文档？</translation>
</message>
<message>
<location filename="../../gui/safety/purging.py" />
<source>The text and its labels are erased from the project, its backups and the cache. This cannot be undone. Nor can earlier edits be undone after it, so documents that you removed are gone too. Files that you exported are not touched.</source>
<translation>文本及其标注将从项目、备份和缓存中彻底清除。此操作无法撤销；此前的编辑也将无法再撤销，因此先前移除的文档也会一并清除。已导出的文件不受影响。</translation>
</message>
<message>
<location filename="../../gui/safety/purging.py" />
<source>Models trained so far may remember its words, though not its sentences.</source>
<translation>已训练的模型可能记得其中的词语，但不会记得整句。</translation>
</message>
<message>
<location filename="../../gui/safety/purging.py" />
<source>Delete all models too; Retrain makes a new one</source>
<translation>同时删除所有模型（重新训练会生成新模型）</translation>
</message>
<message>
<location filename="../../gui/safety/purging.py" />
<source>Delete these too</source>
<translation>一并删除这些文档</translation>
</message>
<message>
<location filename="../../gui/safety/purging.py" />
<source>Other documents have the same text but for a correction ({count:,}): {names}</source>
<translation>另有 {count:,} 篇文档与它只差错字修改：{names}</translation>
</message>
<message>
<location filename="../../gui/safety/purging.py" />
<source>Deleting…</source>
<translation>正在删除…</translation>
</message>
<message>
<location filename="../../gui/safety/purging.py" />
<source>Deleted permanently</source>
<translation>已永久删除</translation>
</message>
<message>
<location filename="../../gui/safety/recovery.py" />
<source>No backup was made. {reason}</source>
<translation>未能备份。{reason}</translation>
</message>
<message>
<location filename="../../gui/safety/recovery.py" />
<source>The file is damaged.</source>
<translation>文件已损坏。</translation>
</message>
<message>
<location filename="../../gui/safety/recovery.py" />
<source>Another program replaced {name}, and your version could not be kept. Open it again to see the other. Your earlier ones are under File &gt; Restore a backup.</source>
<translation>其他程序替换了 {name}，你的版本未能保留。重新打开即可看到替换后的版本；你此前的版本在“文件 &gt; 从备份恢复”中。</translation>
</message>
<message>
<location filename="../../gui/safety/recovery.py" />
<source>The folder of {name} was moved or deleted while the project was open. Open the project where it is now. If it is gone, your work is in {copy}</source>
<translation>项目打开期间，{name} 所在的文件夹被移动或删除了。请到新位置打开项目。如果项目已不存在，你的工作保存在 {copy}</translation>
</message>
<message>
<location filename="../../gui/safety/recovery.py" />
<source>Nothing was restored. {reason}</source>
<translation>未恢复任何内容。{reason}</translation>
</message>
<message>
<location filename="../../gui/safety/recovery.py" />
<source>Restoring the backup…</source>
<translation>正在从备份恢复…</translation>
</message>
<message>
<location filename="../../gui/safety/recovery.py" />
<source>The other version</source>
<translation>另一个版本</translation>
</message>
<message>
<location filename="../../gui/safety/restoring.py" />
<source>Restore a backup</source>
<translation>从备份恢复</translation>
</message>
<message>
<location filename="../../gui/safety/restoring.py" />
<source>Made</source>
<translation>备份时间</translation>
</message>
<message>
<location filename="../../gui/safety/restoring.py" />
<source>Done sentences</source>
<translation>已完成句子</translation>
</message>
<message>
<location filename="../../gui/safety/restoring.py" />
<source>Size</source>
<translation>大小</translation>
</message>
<message>
<location filename="../../gui/safety/restoring.py" />
<source>Backups</source>
<translation>备份</translation>
</message>
<message>
<location filename="../../gui/safety/restoring.py" />
<source>Restore</source>
<translation>恢复</translation>
</message>
<message>
<location filename="../../gui/safety/restoring.py" />
<source>The project as it is now becomes a backup too, so you can come back.</source>
<translation>项目的当前状态也会存为备份，随时可以恢复回来。</translation>
</message>
<message>
<location filename="../../gui/safety/restoring.py" />
<source>Kinner backs a project up every ten minutes while you work on it.</source>
<translation>在你工作期间，Kinner 每十分钟备份一次项目。</translation>
</message>
<message>
<location filename="../../gui/safety/restoring.py" />
<source>No backups yet</source>
<translation>还没有备份</translation>
</message>
<message>
<location filename="../../gui/safety/restoring.py" />
<source>{done:,} of {total:,}</source>
<translation>{done:,} / {total:,}</translation>
</message>
<message>
<location filename="../../gui/safety/restoring.py" />
<source>Made by you</source>
<translation>手动</translation>
</message>
<message>
<location filename="../../gui/safety/restoring.py" />
<source>Before an upgrade</source>
<translation>升级前</translation>
</message>
<message>
<location filename="../../gui/safety/restoring.py" />
<source>Before a restore</source>
<translation>恢复前</translation>
</message>
<message>
<location filename="../../gui/safety/restoring.py" />
<source>Before another program replaced the file</source>
<translation>文件被其他程序替换前</translation>
</message>
<message>
<location filename="../../gui/safety/two_versions.py" />
<source>The project's file was replaced</source>
<translation>项目文件已被替换</translation>
</message>
<message>
<location filename="../../gui/safety/two_versions.py" />
<source>Go on with mine</source>
<translation>继续用我的版本</translation>
</message>
<message>
<location filename="../../gui/safety/two_versions.py" />
<source>Go on with the other</source>
<translation>改用另一个版本</translation>
</message>
<message>
<location filename="../../gui/safety/two_versions.py" />
<source>Combine both…</source>
<translation>合并两个版本…</translation>
</message>
<message>
<location filename="../../gui/safety/two_versions.py" />
<source>Your version</source>
<translation>你的版本</translation>
</message>
<message>
<location filename="../../gui/safety/two_versions.py" />
<source>Another program, perhaps a sync service, put another version of {name} in place of the one that you had open. Both are safe: the one that you do not go on with stays under File &gt; Restore a backup.</source>
<translation>其他程序（可能是网盘同步）用另一个版本替换了你正在使用的 {name}。两个版本都已保留：没有选用的那个，可随时在“文件 &gt; 从备份恢复”中找回。</translation>
</message>
<message>
<location filename="../../gui/safety/two_versions.py" />
<source>{name} was moved, deleted or overwritten while it was open. Your version is safe, and can be put back in its place.</source>
<translation>{name} 在打开期间被移动、删除或覆盖了。你的版本已保留，可以放回原处。</translation>
</message>
<message>
<location filename="../../gui/safety/two_versions.py" />
<source>If you were in the middle of a change, you may have to make it again.</source>
<translation>如果你刚才正在修改，最后一步可能需要重做。</translation>
</message>
<message>
<location filename="../../gui/safety/two_versions.py" />
<source>Done sentences: {count}</source>
<translation>已完成句子：{count}</translation>
</message>
<message>
<location filename="../../gui/shell/about.py" />
<source>About Kinner</source>
<translation>关于 Kinner</translation>
</message>
<message>
<location filename="../../gui/shell/about.py" />
<source>Your text and labels stay on this computer.</source>
<translation>你的文本和标注只保存在这台电脑上。</translation>
</message>
<message>
<location filename="../../gui/shell/about.py" />
<source>Licences…</source>
<translation>许可证…</translation>
</message>
<message>
<location filename="../../gui/shell/about.py" />
<source>Licences</source>
<translation>许可证</translation>
</message>
<message>
<location filename="../../gui/shell/about.py" />
<source>Libraries</source>
<translation>第三方库</translation>
</message>
<message>
<location filename="../../gui/shell/about.py" />
<source>Kinner is built on these libraries. Qt (PySide6) and gensim are under the LGPL: they lie in Kinner's folder as files of their own, which you may replace with your own builds.</source>
<translation>Kinner 使用了下列第三方库。其中 Qt（PySide6）和 gensim 采用 LGPL 许可证：它们以独立文件存放在 Kinner 的文件夹中，你可以换成自己构建的版本。</translation>
</message>
<message>
<location filename="../../gui/shell/about.py" />
<source>Report for support</source>
<translation>问题报告</translation>
</message>
<message>
<location filename="../../gui/shell/about.py" />
<source>The report holds versions and the log of errors, and none of your text. Kinner sends it nowhere: save it, and attach it to your question.</source>
<translation>报告只含版本信息和错误日志，不含你的任何文本。Kinner 不会把它发往任何地方：请保存后随问题一并附上。</translation>
</message>
<message>
<location filename="../../gui/shell/about.py" />
<source>Save…</source>
<translation>保存…</translation>
</message>
<message>
<location filename="../../gui/shell/new_project.py" />
<source>New project</source>
<translation>新建项目</translation>
</message>
<message>
<location filename="../../gui/shell/new_project.py" />
<source>My project</source>
<translation>我的项目</translation>
</message>
<message>
<location filename="../../gui/shell/new_project.py" />
<source>Browse…</source>
<translation>浏览…</translation>
</message>
<message>
<location filename="../../gui/shell/new_project.py" />
<source>Folder</source>
<translation>文件夹</translation>
</message>
<message>
<location filename="../../gui/shell/new_project.py" />
<source>Labels to start with</source>
<translation>初始标签</translation>
</message>
<message>
<location filename="../../gui/shell/new_project.py" />
<source>Create</source>
<translation>创建</translation>
</message>
<message>
<location filename="../../gui/shell/new_project.py" />
<source>No labels yet</source>
<translation>暂不设置标签</translation>
</message>
<message>
<location filename="../../gui/shell/new_project.py" />
<source>Add your own, or import them</source>
<translation>稍后自行添加或导入</translation>
</message>
<message>
<location filename="../../gui/shell/new_project.py" />
<source>Give it a name without any of {signs}</source>
<translation>请填写名称，且不要包含 {signs}</translation>
</message>
<message>
<location filename="../../gui/shell/new_project.py" />
<source>That folder does not exist. Choose another.</source>
<translation>该文件夹不存在，请另选一个。</translation>
</message>
<message>
<location filename="../../gui/shell/new_project.py" />
<source>{name} exists already. Choose another name.</source>
<translation>{name} 已存在，请换一个名称。</translation>
</message>
<message>
<location filename="../../gui/shell/pages.py" />
<source>Transfer</source>
<translation>迁移</translation>
</message>
<message>
<location filename="../../gui/shell/pages.py" />
<source>Models</source>
<translation>模型</translation>
</message>
<message>
<location filename="../../gui/shell/palette.py" />
<source>No command matches.</source>
<translation>没有匹配的命令。</translation>
</message>
<message>
<location filename="../../gui/shell/palette.py" />
<source>Find a command</source>
<translation>查找命令</translation>
</message>
<message>
<location filename="../../gui/shell/palette.py" />
<source>Type a command's name</source>
<translation>输入命令名称</translation>
</message>
<message>
<location filename="../../gui/shell/palette.py" />
<source>Keyboard shortcuts</source>
<translation>键盘快捷键</translation>
</message>
<message>
<location filename="../../gui/shell/palette.py" />
<source>Everywhere</source>
<translation>全局</translation>
</message>
<message>
<location filename="../../gui/shell/project_commands.py" />
<source>Undone: {what}</source>
<translation>已撤销：{what}</translation>
</message>
<message>
<location filename="../../gui/shell/project_commands.py" />
<source>Redone: {what}</source>
<translation>已重做：{what}</translation>
</message>
<message>
<location filename="../../gui/shell/project_commands.py" />
<source>Undo: {what}</source>
<translation>撤销：{what}</translation>
</message>
<message>
<location filename="../../gui/shell/project_commands.py" />
<source>Redo: {what}</source>
<translation>重做：{what}</translation>
</message>
<message>
<location filename="../../gui/shell/status.py" />
<source>{done:,} of {total:,} done · saved</source>
<translation>已完成 {done:,} / {total:,} · 已保存</translation>
</message>
<message>
<location filename="../../gui/shell/status.py" />
<source>Progress</source>
<translation>进度</translation>
</message>
<message>
<location filename="../../gui/shell/status.py" />
<source>about {minutes} min</source>
<translation>约 {minutes} 分钟</translation>
</message>
<message>
<location filename="../../gui/shell/status.py" />
<source>about {seconds} s</source>
<translation>约 {seconds} 秒</translation>
</message>
<message>
<location filename="../../gui/shell/system.py" />
<source>There is no screen for the window: DISPLAY is not set. The commands in `kinner --help` work without one.</source>
<translation>没有可显示窗口的屏幕：未设置 DISPLAY。`kinner --help` 中的命令无需屏幕即可使用。</translation>
</message>
<message>
<location filename="../../gui/shell/system.py" />
<source>The window needs system libraries that are missing. Install them with:

    {line}</source>
<translation>缺少显示窗口所需的系统库。请用以下命令安装：

    {line}</translation>
</message>
<message>
<location filename="../../gui/shell/view_commands.py" />
<source>Same as the system</source>
<translation>跟随系统</translation>
</message>
<message>
<location filename="../../gui/shell/view_commands.py" />
<source>Light</source>
<translation>浅色</translation>
</message>
<message>
<location filename="../../gui/shell/view_commands.py" />
<source>Dark</source>
<translation>深色</translation>
</message>
<message>
<location filename="../../gui/shell/view_commands.py" />
<source>Theme</source>
<translation>主题</translation>
</message>
<message>
<location filename="../../gui/shell/view_commands.py" />
<source>Language</source>
<translation>语言</translation>
</message>
<message>
<location filename="../../gui/shell/view_commands.py" />
<source>Tutorial</source>
<translation>入门教程</translation>
</message>
<message>
<location filename="../../gui/shell/view_commands.py" />
<source>Find a command…</source>
<translation>查找命令…</translation>
</message>
<message>
<location filename="../../gui/shell/view_commands.py" />
<source>Save a report for support…</source>
<translation>保存问题报告…</translation>
</message>
<message>
<location filename="../../gui/shell/welcome.py" />
<source>New project…</source>
<translation>新建项目…</translation>
</message>
<message>
<location filename="../../gui/shell/welcome.py" />
<source>Open project…</source>
<translation>打开项目…</translation>
</message>
<message>
<location filename="../../gui/shell/welcome.py" />
<source>Try the demo</source>
<translation>试用示例项目</translation>
</message>
<message>
<location filename="../../gui/shell/welcome.py" />
<source>Read the tutorial</source>
<translation>阅读入门教程</translation>
</message>
<message>
<location filename="../../gui/shell/welcome.py" />
<source>Label a few hundred sentences, and let a model tag the rest. All offline.</source>
<translation>标注几百个句子，其余交给模型。全程离线。</translation>
</message>
<message>
<location filename="../../gui/shell/welcome.py" />
<source>Start from a template</source>
<translation>从模板开始</translation>
</message>
<message>
<location filename="../../gui/shell/welcome.py" />
<source>Or drop a project, or files to import, on this window.</source>
<translation>也可以把项目或要导入的文件拖到此窗口。</translation>
</message>
<message>
<location filename="../../gui/shell/welcome.py" />
<source>Recent projects</source>
<translation>最近的项目</translation>
</message>
<message>
<location filename="../../gui/shell/welcome.py" />
<source>Remove from this list</source>
<translation>从列表中移除</translation>
</message>
<message>
<location filename="../../gui/shell/window.py" />
<source>This is still under way: {job}. Your labels are saved.</source>
<translation>此任务仍在进行：{job}。你的标注已保存。</translation>
</message>
<message>
<location filename="../../gui/shell/window.py" />
<source>Stop it and quit</source>
<translation>停止任务并退出</translation>
</message>
<message>
<location filename="../../gui/shell/window.py" />
<source>Stop it and close the project</source>
<translation>停止任务并关闭项目</translation>
</message>
<message>
<location filename="../../gui/shell/window.py" />
<source>Open recent</source>
<translation>最近打开</translation>
</message>
<message>
<location filename="../../gui/shell/window.py" />
<source>Close project</source>
<translation>关闭项目</translation>
</message>
<message>
<location filename="../../gui/shell/window.py" />
<source>Quit</source>
<translation>退出</translation>
</message>
<message>
<location filename="../../gui/shell/window.py" />
<source>Kinner projects</source>
<translation>Kinner 项目</translation>
</message>
<message>
<location filename="../../gui/shell/window.py" />
<source>Open project</source>
<translation>打开项目</translation>
</message>
<message>
<location filename="../../gui/shell/window.py" />
<source>Preparing the demo</source>
<translation>正在准备示例项目</translation>
</message>
<message>
<location filename="../../gui/suggestions/commands.py" />
<source>Suggestions from outside…</source>
<translation>外部建议…</translation>
</message>
<message>
<location filename="../../gui/suggestions/dialog.py" />
<source>Suggestions from outside</source>
<translation>外部建议</translation>
</message>
<message>
<location filename="../../gui/suggestions/dialog.py" />
<source>Start over, also with the sentences that it has seen</source>
<translation>从头开始，包括它已处理过的句子</translation>
</message>
<message>
<location filename="../../gui/suggestions/dialog.py" />
<source>Suggestions wait for your review, and your text stays on this machine.</source>
<translation>建议须经你审核，文本不会离开本机。</translation>
</message>
<message>
<location filename="../../gui/suggestions/dialog.py" />
<source>Get suggestions</source>
<translation>获取建议</translation>
</message>
<message>
<location filename="../../gui/suggestions/dialog.py" />
<source>Looking at the source</source>
<translation>正在查看来源</translation>
</message>
<message>
<location filename="../../gui/suggestions/first_step.py" />
<source>Other sources…</source>
<translation>其他来源…</translation>
</message>
<message>
<location filename="../../gui/suggestions/first_step.py" />
<source>Do not offer this again</source>
<translation>不再提示</translation>
</message>
<message>
<location filename="../../gui/suggestions/first_step.py" />
<source>Get a general corpus…</source>
<translation>获取通用语料…</translation>
</message>
<message>
<location filename="../../gui/suggestions/first_step.py" />
<source>You have labelled enough for a first model.</source>
<translation>已标注的句子足够训练第一个模型了。</translation>
</message>
<message>
<location filename="../../gui/suggestions/first_step.py" />
<source>The general corpus is enough for a first model, which then makes suggestions.</source>
<translation>只用通用语料就能训练出第一个模型，让它给出建议。</translation>
</message>
<message>
<location filename="../../gui/suggestions/first_step.py" />
<source>A ready-made model can suggest people, places and organisations right away.</source>
<translation>现成模型可以马上给出人名、地名和机构名的建议。</translation>
</message>
<message>
<location filename="../../gui/suggestions/first_step.py" />
<source>Use a ready-made model…</source>
<translation>使用现成模型…</translation>
</message>
<message>
<location filename="../../gui/suggestions/first_step.py" />
<source>First say what you want to find. A template gives you labels with guidelines.</source>
<translation>先确定要找什么。模板里有现成的标签和标注规范。</translation>
</message>
<message>
<location filename="../../gui/suggestions/first_step.py" />
<source>Add labels…</source>
<translation>添加标签…</translation>
</message>
<message>
<location filename="../../gui/suggestions/first_step.py" />
<source>With a general corpus, Kinner can suggest people, places and organisations before you have labelled any.</source>
<translation>有了通用语料，还没开始标注，Kinner 就能给出人名、地名和机构名的建议。</translation>
</message>
<message>
<location filename="../../gui/suggestions/first_step.py" />
<source>Finish about {count} sentences to train a first model. A list of terms gives suggestions at once.</source>
<translation>完成约 {count} 句后即可训练第一个模型。如果有词表，导入后马上就有建议。</translation>
</message>
<message>
<location filename="../../gui/suggestions/first_step.py" />
<source>While you have labelled little, a general corpus may improve the model on people, places and organisations. Kinner checks whether it does.</source>
<translation>标注还不多时，通用语料可能让人名、地名和机构名识别得更准。Kinner 会检验是否真有帮助。</translation>
</message>
<message>
<location filename="../../gui/suggestions/forms.py" />
<source>What another tool found in this project's texts, in any format that Kinner imports. All that the file marks becomes suggestions, and no document is added.</source>
<translation>其他工具在本项目文本中识别出的结果，可以是 Kinner 能导入的任何格式。文件中标出的内容都只作为建议，不会添加文档。</translation>
</message>
<message>
<location filename="../../gui/suggestions/forms.py" />
<source>File of predictions</source>
<translation>预测结果文件</translation>
</message>
<message>
<location filename="../../gui/suggestions/forms.py" />
<source>Choose a file…</source>
<translation>选择文件…</translation>
</message>
<message>
<location filename="../../gui/suggestions/forms.py" />
<source>A token-classification model, by its name on Hugging Face or its folder. It is downloaded once and runs on this machine. {name} (433 MB) finds people, places and organisations in English.</source>
<translation>填写实体识别模型在 Hugging Face 上的名称，或选择它的文件夹。模型只需下载一次，在本机运行。{name}（433 MB）可识别英文中的人名、地名和机构名。</translation>
</message>
<message>
<location filename="../../gui/suggestions/forms.py" />
<source>Ready-made model</source>
<translation>现成模型</translation>
</message>
<message>
<location filename="../../gui/suggestions/forms.py" />
<source>Choose a folder…</source>
<translation>选择文件夹…</translation>
</message>
<message>
<location filename="../../gui/suggestions/forms.py" />
<source>Load</source>
<translation>加载</translation>
</message>
<message>
<location filename="../../gui/suggestions/forms.py" />
<source>A language model that runs on this machine. It is given your labels' guidelines and your most similar done sentences. The usual ports are 11434 for Ollama, 1234 for LM Studio and 8080 for llama.cpp.</source>
<translation>在本机运行的大语言模型，它会参考各标签的标注规范和最相似的已完成句子。常用端口：Ollama 为 11434，LM Studio 为 1234，llama.cpp 为 8080。</translation>
</message>
<message>
<location filename="../../gui/suggestions/forms.py" />
<source>Local language model</source>
<translation>本机大语言模型</translation>
</message>
<message>
<location filename="../../gui/suggestions/forms.py" />
<source>Connect</source>
<translation>连接</translation>
</message>
<message>
<location filename="../../gui/suggestions/standings.py" />
<source>Sources in this project</source>
<translation>本项目的建议来源</translation>
</message>
<message>
<location filename="../../gui/suggestions/standings.py" />
<source>Source</source>
<translation>来源</translation>
</message>
<message>
<location filename="../../gui/suggestions/standings.py" />
<source>To review</source>
<translation>待审核</translation>
</message>
<message>
<location filename="../../gui/suggestions/standings.py" />
<source>You accepted</source>
<translation>你的接受率</translation>
</message>
<message>
<location filename="../../gui/suggestions/standings.py" />
<source>Remove its suggestions</source>
<translation>移除其建议</translation>
</message>
<message>
<location filename="../../gui/suggestions/standings.py" />
<source>What you accepted stays. Undo brings the rest back.</source>
<translation>已接受的会保留，其余的可通过撤销恢复。</translation>
</message>
<message>
<location filename="../../gui/suggestions/standings.py" />
<source>None reviewed yet</source>
<translation>尚未审核</translation>
</message>
<message>
<location filename="../../gui/suggestions/standings.py" />
<source>{share:.0%} ({accepted:,} of {reviewed:,})</source>
<translation>{share:.0%}（{accepted:,} / {reviewed:,}）</translation>
</message>
<message>
<location filename="../../gui/teamwork/agreement.py" />
<source>Span F1</source>
<translation>标注 F1</translation>
</message>
<message>
<location filename="../../gui/teamwork/agreement.py" />
<source>Kappa</source>
<translation>Kappa</translation>
</message>
<message>
<location filename="../../gui/teamwork/agreement.py" />
<source>Your spans</source>
<translation>你的标注</translation>
</message>
<message>
<location filename="../../gui/teamwork/agreement.py" />
<source>Their spans</source>
<translation>对方的标注</translation>
</message>
<message>
<location filename="../../gui/teamwork/agreement.py" />
<source>The same</source>
<translation>相同</translation>
</message>
<message>
<location filename="../../gui/teamwork/agreement.py" />
<source>Pairs</source>
<translation>两两比较</translation>
</message>
<message>
<location filename="../../gui/teamwork/agreement.py" />
<source>Between</source>
<translation>比较对象</translation>
</message>
<message>
<location filename="../../gui/teamwork/agreement.py" />
<source>Agreement</source>
<translation>一致性</translation>
</message>
<message>
<location filename="../../gui/teamwork/agreement.py" />
<source>Yours</source>
<translation>你的</translation>
</message>
<message>
<location filename="../../gui/teamwork/agreement.py" />
<source>Theirs</source>
<translation>对方的</translation>
</message>
<message>
<location filename="../../gui/teamwork/agreement.py" />
<source>What is kappa?</source>
<translation>Kappa 是什么？</translation>
</message>
<message>
<location filename="../../gui/teamwork/agreement.py" />
<source>Span F1 asks for the same edges and label, and 100 is perfect. Kappa compares token by token: 0 is chance and 1 is perfect.</source>
<translation>标注 F1 要求边界和标签都相同，100 表示完全一致。Kappa 逐字（词）比较：0 相当于随机，1 表示完全一致。</translation>
</message>
<message>
<location filename="../../gui/teamwork/agreement.py" />
<source>Measured on the {count:,} sentences that two or more did independently, before any difference was settled. {terms}</source>
<translation>基于至少两人各自独立完成的 {count:,} 个句子，在处理分歧之前测得。{terms}</translation>
</message>
<message>
<location filename="../../gui/teamwork/agreement.py" />
<source>Agreement cannot be measured: no two people did a sentence independently.</source>
<translation>无法计算一致性：没有由两人各自独立完成的句子。</translation>
</message>
<message>
<location filename="../../gui/teamwork/agreement.py" />
<source>All types</source>
<translation>全部类型</translation>
</message>
<message>
<location filename="../../gui/teamwork/agreement.py" />
<source>Everyone</source>
<translation>全体</translation>
</message>
<message>
<location filename="../../gui/teamwork/agreement.py" />
<source>You</source>
<translation>你</translation>
</message>
<message>
<location filename="../../gui/teamwork/agreement.py" />
<source>Colleague</source>
<translation>成员</translation>
</message>
<message>
<location filename="../../gui/teamwork/agreement.py" />
<source>Sentences to do</source>
<translation>分到的句子</translation>
</message>
<message>
<location filename="../../gui/teamwork/agreement.py" />
<source>Not merged yet</source>
<translation>尚未合并</translation>
</message>
<message>
<location filename="../../gui/teamwork/commands.py" />
<source>Deal out documents…</source>
<translation>分配文档…</translation>
</message>
<message>
<location filename="../../gui/teamwork/commands.py" />
<source>Save a copy for a colleague…</source>
<translation>为同事另存副本…</translation>
</message>
<message>
<location filename="../../gui/teamwork/commands.py" />
<source>Merge a colleague's work…</source>
<translation>合并同事的标注…</translation>
</message>
<message>
<location filename="../../gui/teamwork/commands.py" />
<source>Differences and agreement…</source>
<translation>分歧与一致性…</translation>
</message>
<message>
<location filename="../../gui/teamwork/deal_dialog.py" />
<source>{name} for a colleague</source>
<translation>{name}（同事副本）</translation>
</message>
<message>
<location filename="../../gui/teamwork/deal_dialog.py" />
<source>Save a copy for a colleague</source>
<translation>为同事另存副本</translation>
</message>
<message>
<location filename="../../gui/teamwork/deal_dialog.py" />
<source>Saved the copy as {path}</source>
<translation>副本已保存为 {path}</translation>
</message>
<message>
<location filename="../../gui/teamwork/deal_dialog.py" />
<source>Writing the copy</source>
<translation>正在生成副本</translation>
</message>
<message>
<location filename="../../gui/teamwork/deal_dialog.py" />
<source>Counting the documents</source>
<translation>正在统计文档</translation>
</message>
<message>
<location filename="../../gui/teamwork/deal_dialog.py" />
<source>Deal out documents</source>
<translation>分配文档</translation>
</message>
<message>
<location filename="../../gui/teamwork/deal_dialog.py" />
<source>Their names, with commas between</source>
<translation>填写名字，用逗号分隔</translation>
</message>
<message>
<location filename="../../gui/teamwork/deal_dialog.py" />
<source>Own documents</source>
<translation>单独标注的文档</translation>
</message>
<message>
<location filename="../../gui/teamwork/deal_dialog.py" />
<source>For everyone</source>
<translation>共同标注的文档</translation>
</message>
<message>
<location filename="../../gui/teamwork/deal_dialog.py" />
<source>Each person gets one file with a share of the unfinished documents, and your labels with their guidelines. The documents for everyone come without your spans, so that you can see how far people agree.</source>
<translation>每人得到一个文件，其中有分给此人的未完成文档，以及你的标签和标注规范。共同标注的文档每人都有，且不带你的标注，用来检查大家是否标得一致。</translation>
</message>
<message>
<location filename="../../gui/teamwork/deal_dialog.py" />
<source>People</source>
<translation>成员</translation>
</message>
<message>
<location filename="../../gui/teamwork/deal_dialog.py" />
<source>Choose a folder and write the files…</source>
<translation>选择文件夹并生成…</translation>
</message>
<message>
<location filename="../../gui/teamwork/deal_dialog.py" />
<source>A folder for their files</source>
<translation>选择存放这些文件的文件夹</translation>
</message>
<message>
<location filename="../../gui/teamwork/deal_dialog.py" />
<source>Dealing out</source>
<translation>正在分配</translation>
</message>
<message>
<location filename="../../gui/teamwork/deal_dialog.py" />
<source>The files are in {folder}. Send each person theirs. When they come back, choose them all at once under File &gt; Merge a colleague's work.</source>
<translation>文件已生成在 {folder}。请把每个人的文件发给本人。收回后，在“文件 &gt; 合并同事的标注”中一次选中全部文件即可。</translation>
</message>
<message>
<location filename="../../gui/teamwork/deal_dialog.py" />
<source>Show the folder</source>
<translation>打开所在文件夹</translation>
</message>
<message>
<location filename="../../gui/teamwork/differences.py" />
<source>To compare your labels with a colleague's, first merge their project or export.</source>
<translation>要与同事的标注比较，请先合并对方的项目或导出文件。</translation>
</message>
<message>
<location filename="../../gui/teamwork/differences.py" />
<source>Choose their file…</source>
<translation>选择对方的文件…</translation>
</message>
<message>
<location filename="../../gui/teamwork/differences.py" />
<source>Differences and agreement</source>
<translation>分歧与一致性</translation>
</message>
<message>
<location filename="../../gui/teamwork/differences.py" />
<source>Merged file</source>
<translation>已合并的文件</translation>
</message>
<message>
<location filename="../../gui/teamwork/differences.py" />
<source>Differences</source>
<translation>分歧</translation>
</message>
<message>
<location filename="../../gui/teamwork/differences.py" />
<source>Majority</source>
<translation>多数意见</translation>
</message>
<message>
<location filename="../../gui/teamwork/differences.py" />
<source>Follow the majority (Enter)</source>
<translation>采用多数意见（Enter）</translation>
</message>
<message>
<location filename="../../gui/teamwork/differences.py" />
<source>Nothing from this merge is left to settle.</source>
<translation>这次合并没有待处理的分歧。</translation>
</message>
<message>
<location filename="../../gui/teamwork/differences.py" />
<source>No differences</source>
<translation>没有分歧</translation>
</message>
<message>
<location filename="../../gui/teamwork/differences.py" />
<source>{count:,} to settle</source>
<translation>{count:,} 处待处理</translation>
</message>
<message>
<location filename="../../gui/teamwork/differences.py" />
<source>Follow the majority in all {count:,}</source>
<translation>这 {count:,} 处都采用多数意见</translation>
</message>
<message>
<location filename="../../gui/teamwork/differences.py" />
<source>Keep all (0)</source>
<translation>全部保留（0）</translation>
</message>
<message>
<location filename="../../gui/teamwork/differences.py" />
<source>Keep both (3)</source>
<translation>两者都保留（3）</translation>
</message>
<message>
<location filename="../../gui/teamwork/differences.py" />
<source>(nothing)</source>
<translation>（无）</translation>
</message>
<message>
<location filename="../../gui/teamwork/merge_dialog.py" />
<source>Choose one or more colleagues' files</source>
<translation>选择同事的文件（可多选）</translation>
</message>
<message>
<location filename="../../gui/teamwork/merge_dialog.py" />
<source>Comparing</source>
<translation>正在比较</translation>
</message>
<message>
<location filename="../../gui/teamwork/merge_dialog.py" />
<source>Merge a colleague's work</source>
<translation>合并同事的标注</translation>
</message>
<message>
<location filename="../../gui/teamwork/merge_dialog.py" />
<source>They also checked the texts that have no spans</source>
<translation>没有标注的文本，对方也已核对过</translation>
</message>
<message>
<location filename="../../gui/teamwork/merge_dialog.py" />
<source>None of your spans is changed or removed, and Undo takes the merge back.</source>
<translation>你的标注不会被更改或删除，合并也可以撤销。</translation>
</message>
<message>
<location filename="../../gui/teamwork/merge_dialog.py" />
<source>Merged {name}</source>
<translation>已合并 {name}</translation>
</message>
<message>
<location filename="../../gui/teamwork/merge_dialog.py" />
<source>Merging</source>
<translation>正在合并</translation>
</message>
<message>
<location filename="../../gui/teamwork/versions.py" />
<source>Take this</source>
<translation>采用此版本</translation>
</message>
<message>
<location filename="../../gui/teamwork/versions.py" />
<source>Keep mine</source>
<translation>保留我的</translation>
</message>
<message>
<location filename="../../gui/teamwork/versions.py" />
<source>{action} ({key})</source>
<translation>{action}（{key}）</translation>
</message>
<message>
<location filename="../../gui/transfer/charts.py" />
<source>Map of sentences</source>
<translation>句子分布图</translation>
</message>
<message>
<location filename="../../gui/transfer/charts.py" />
<source>Score against K</source>
<translation>得分随 K 值的变化</translation>
</message>
<message>
<location filename="../../gui/transfer/charts.py" />
<source>Your score at each K that was tried.</source>
<translation>已尝试的各个 K 的得分。</translation>
</message>
<message>
<location filename="../../gui/transfer/corpus_dialog.py" />
<source>Get a general corpus</source>
<translation>获取通用语料</translation>
</message>
<message>
<location filename="../../gui/transfer/corpus_dialog.py" />
<source>These are downloaded from GitHub. None of your text is sent anywhere.</source>
<translation>这些语料从 GitHub 下载。你的文本不会发送到任何地方。</translation>
</message>
<message>
<location filename="../../gui/transfer/feedback.py" />
<source>Search again</source>
<translation>重新搜索</translation>
</message>
<message>
<location filename="../../gui/transfer/feedback.py" />
<source>From {count} done sentences on, Retrain also measures what is worth borrowing.</source>
<translation>完成 {count} 个句子后，训练时还会测量借用什么最有用。</translation>
</message>
<message>
<location filename="../../gui/transfer/feedback.py" />
<source>The general model has learned the general corpus's own types. Your model can start from it, whatever your labels are.</source>
<translation>通用模型学过通用语料自己的类型。不论你用什么标签，你的模型都可以从它起步。</translation>
</message>
<message>
<location filename="../../gui/transfer/feedback.py" />
<source>Start from the general model if it helps</source>
<translation>有帮助时从通用模型起步</translation>
</message>
<message>
<location filename="../../gui/transfer/feedback.py" />
<source>Always start from the general model</source>
<translation>总是从通用模型起步</translation>
</message>
<message>
<location filename="../../gui/transfer/feedback.py" />
<source>Never start from the general model</source>
<translation>不使用通用模型</translation>
</message>
<message>
<location filename="../../gui/transfer/feedback.py" />
<source>Does borrowing help?</source>
<translation>借用有帮助吗？</translation>
</message>
<message>
<location filename="../../gui/transfer/feedback.py" />
<source>The score on your held-out documents, and what it gains.</source>
<translation>留出文档上的得分及其提高。</translation>
</message>
<message>
<location filename="../../gui/transfer/label_map.py" />
<source>This corpus has no labels. Its neighbors teach the basic model words.</source>
<translation>此语料没有标注，其近邻句用于帮助基础模型学习词语。</translation>
</message>
<message>
<location filename="../../gui/transfer/neighbors.py" />
<source>Neighbors</source>
<translation>近邻句</translation>
</message>
<message>
<location filename="../../gui/transfer/neighbors.py" />
<source>Exclude</source>
<translation>排除</translation>
</message>
<message>
<location filename="../../gui/transfer/neighbors.py" />
<source>Never borrow the selected sentence</source>
<translation>不再借用选中的句子</translation>
</message>
<message>
<location filename="../../gui/transfer/neighbors.py" />
<source>Choose a sentence to see what it would borrow.</source>
<translation>选择一个句子，查看它会借用哪些句子。</translation>
</message>
<message>
<location filename="../../gui/transfer/neighbors.py" />
<source>Searching the general corpus…</source>
<translation>正在搜索通用语料…</translation>
</message>
<message>
<location filename="../../gui/transfer/neighbors.py" />
<source>Import a general corpus to borrow similar labelled sentences from it.</source>
<translation>导入通用语料，即可从中借用相似的已标注句子。</translation>
</message>
<message>
<location filename="../../gui/transfer/neighbors.py" />
<source>At K = 0 nothing is borrowed.</source>
<translation>K = 0 时不借用任何句子。</translation>
</message>
<message>
<location filename="../../gui/transfer/neighbors.py" />
<source>The nearest sentences. None is borrowed at present.</source>
<translation>以下是最相近的句子，目前均未借用。</translation>
</message>
<message>
<location filename="../../gui/transfer/neighbors.py" />
<source>What K = {k} would borrow, with its similarity. Shared wording is in yellow.</source>
<translation>K = {k} 时会借用的句子及其相似度，相同的用词以黄色标出。</translation>
</message>
<message>
<location filename="../../gui/transfer/neighbors.py" />
<source>Borrowed at K = {k} once this sentence is labelled.</source>
<translation>此句标注后，K = {k} 时将借用这些句子。</translation>
</message>
<message>
<location filename="../../gui/transfer/neighbors.py" />
<source>{name} (unused)</source>
<translation>{name}（未使用）</translation>
</message>
<message>
<location filename="../../gui/transfer/page.py" />
<source>Your sentences</source>
<translation>你的句子</translation>
</message>
<message>
<location filename="../../gui/transfer/page.py" />
<source>Label map</source>
<translation>标签映射</translation>
</message>
<message>
<location filename="../../gui/transfer/page.py" />
<source>Neighbors for each sentence</source>
<translation>每句的近邻句数</translation>
</message>
<message>
<location filename="../../gui/transfer/page.py" />
<source>Always train with this K</source>
<translation>始终用此 K 值训练</translation>
</message>
<message>
<location filename="../../gui/transfer/page.py" />
<source>Shared wording, with entities</source>
<translation>措辞相近且含有实体</translation>
</message>
<message>
<location filename="../../gui/transfer/page.py" />
<source>Shared wording (TF-IDF)</source>
<translation>措辞相近（TF-IDF）</translation>
</message>
<message>
<location filename="../../gui/transfer/page.py" />
<source>Doc2Vec + Mahalanobis (the paper)</source>
<translation>Doc2Vec + 马氏距离（论文方法）</translation>
</message>
<message>
<location filename="../../gui/transfer/page.py" />
<source>Method</source>
<translation>方法</translation>
</message>
<message>
<location filename="../../gui/transfer/page.py" />
<source>By sentence</source>
<translation>按句子</translation>
</message>
<message>
<location filename="../../gui/transfer/page.py" />
<source>Unit</source>
<translation>单位</translation>
</message>
<message>
<location filename="../../gui/transfer/page.py" />
<source>Finding neighbors</source>
<translation>正在查找近邻句</translation>
</message>
<message>
<location filename="../../gui/transfer/page.py" />
<source>K is how many similar sentences of the general corpus each of yours borrows. Slide to preview another K.</source>
<translation>K 表示你的每个句子从通用语料中借用几个相似的句子。拖动滑块可预览其他 K。</translation>
</message>
<message>
<location filename="../../gui/transfer/page.py" />
<source>Export the extended set…</source>
<translation>导出扩充后的数据集…</translation>
</message>
<message>
<location filename="../../gui/transfer/page.py" />
<source>Borrowed</source>
<translation>借用</translation>
</message>
<message>
<location filename="../../gui/transfer/page.py" />
<source>Other</source>
<translation>其他</translation>
</message>
<message>
<location filename="../../gui/transfer/page.py" />
<source>Map</source>
<translation>分布图</translation>
</message>
<message>
<location filename="../../gui/transfer/page.py" />
<source>Kinner can borrow the labelled sentences of a general corpus that are most like yours, and checks whether they help. Without one it simply trains on your labels.</source>
<translation>Kinner 可以从通用语料中借用与你的句子最相似的已标注句子，并检验是否有帮助。没有通用语料时，只用你的标注训练。</translation>
</message>
<message>
<location filename="../../gui/transfer/page.py" />
<source>No general corpus yet</source>
<translation>还没有通用语料</translation>
</message>
<message>
<location filename="../../gui/transfer/page.py" />
<source>Import one…</source>
<translation>导入语料…</translation>
</message>
<message>
<location filename="../../gui/transfer/page.py" />
<source>Restore {count} excluded</source>
<translation>恢复已排除的 {count} 句</translation>
</message>
<message>
<location filename="../../gui/transfer/page.py" />
<source>Your labelled sentences</source>
<translation>你已标注的句子</translation>
</message>
<message>
<location filename="../../gui/transfer/page.py" />
<source>K = {k} would add {sentences:,} sentences with {entities:,} entities</source>
<translation>若 K = {k}，会加入 {sentences:,} 句，含 {entities:,} 个实体</translation>
</message>
<message>
<location filename="../../cli/files.py" />
<source>{problem} Nothing was changed. Mend it, or add --skip-bad.</source>
<translation>{problem}未做任何更改。请修正，或加上 --skip-bad。</translation>
</message>
<message>
<location filename="../../cli/files.py" />
<source>{problem} Use --text-column.</source>
<translation>{problem}请使用 --text-column。</translation>
</message>
<message>
<location filename="../../cli/files.py" />
<source>{problem} Nothing was written. Recheck them in the window, or add --late-labels absent (they hold none of these), omit (leave these labels out) or skip (leave these sentences out).</source>
<translation>{problem}未写入任何文件。请在窗口中复查这些句子，或加上 --late-labels absent（句中没有这些标签）、omit（不导出这些标签）或 skip（不导出这些句子）。</translation>
</message>
<message>
<location filename="../../cli/suggesting.py" />
<source>Choose a model with --model: {names}.</source>
<translation>请用 --model 选择模型：{names}。</translation>
</message>
<message>
<location filename="../../cli/suggesting.py" />
<source>{source} has no label {name} to map.</source>
<translation>{source} 没有可对应的标签 {name}。</translation>
</message>
<message>
<location filename="../../cli/suggesting.py" />
<source>There is no source named {name}.</source>
<translation>没有名为 {name} 的来源。</translation>
</message>
<message>
<location filename="../../cli/tagging.py" />
<source>--teach is for the fast model. Add --fast.</source>
<translation>--teach 只用于快速模型，请加上 --fast。</translation>
</message>
<message>
<location filename="../../cli/training.py" />
<source>The general corpus is empty. Add one with `kinner import --general`.</source>
<translation>通用语料为空。请用 `kinner import --general` 添加。</translation>
</message>
</context>
</TS>
